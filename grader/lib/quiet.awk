# Prints a trace without the calls that no check reads, and without the stacks that only they have.
# The runtime and cuBLAS make a thousand of those as they start. Name the file twice.

# As text, since awk would round it.
function number(text) { return match(text, /^[0-9]+/) ? substr(text, 1, RLENGTH) : "" }

/^[{]"type":"call",[^{]*"name":"(cuGetProcAddress|cuDeviceGetAttribute)",.*"result":0[,}]/ { next }

{ is_stack = /^[{]"type":"site"/ }

NR == FNR {
  for (i = is_stack ? 0 : split($0, parts, /"site":/); i > 1; i--) used[number(parts[i])]
  next
}

!is_stack || (split($0, parts, /"site":/) > 1 && number(parts[2]) in used)
