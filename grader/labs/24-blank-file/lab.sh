# shellcheck shell=bash disable=SC2034
STUDENT_FILES=(main.c kernel.cu Makefile answers.txt)
TRACE_COMMAND=(./task)
OPTIONAL=true

# The kernel is compiled apart from the student's build, so that it can be judged before there is one.
examine_kernel() (
  nvcc=(nvcc -std=c++17 -w -I. -I../../common -ptx)
  cd "$WORK.kernel" && mkdir .grader
  cp "$LAB_GRADER/signature.cu" .grader
  printf '#define CUDALAB_KERNEL %s\n#define CUDALAB_PARAMETERS %s\n' "$KERNEL" "$(parameter_list)" >.grader/task.h
  keep_output signature "${nvcc[@]}" .grader/signature.cu -o .grader/signature.ptx
  ended_well signature || keep_output kernel "${nvcc[@]}" kernel.cu -o .grader/signature.ptx
  cd .grader && inspect signature.ptx
)

collect() {
  load_draw 24-blank-file "$VARIANT"
  FORMULA=$(drawn_formula)
  cp -a "$WORK" "$WORK.kernel"
  meanwhile examine_kernel
  build build all || return 0
  inspect task kernel.ptx kernel.cubin
  [[ ! -f kernel.cubin ]] || keep_output cubin readelf -hsW kernel.cubin
  [[ -f task ]] || return 0
  # A call's name is there whether its library is linked dynamically or statically, or opened with dlopen.
  meanwhile keep_output names sh -c "grep -aoE '(cu|cuda|nvrtc)(ModuleLoad|LibraryLoad|Mem|Malloc|Compile)[A-Za-z]*' task | sort -u"
  [[ $ROUTE != nvrtc ]] || rm -f ./*.{ptx,cubin,fatbin}
  meanwhile run_without_driver stub ./task
  meanwhile examine main ./task
  meanwhile examine_arguments main ./task
}
