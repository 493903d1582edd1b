#!/usr/bin/env bats
# Grades that must be the same in any shell, and on any disks.
# shellcheck disable=SC2016 # The variables in single quotes are an inner shell's.
load ../helpers
load ../environment

CHECK=(cudalab check 5 11 --solutions --seed 1 --format tap)

setup_file() {
  without_gpu
  "${CHECK[@]}" >"$BATS_FILE_TMPDIR/plain"
}

@test "in a Turkish locale, and a shell with every odd setting" {
  [[ -f /usr/share/i18n/locales/tr_TR ]] || skip "the package locales is not installed"
  localedef -i tr_TR -f UTF-8 "$PWD/tr_TR.UTF-8"
  strange_shell env LOCPATH="$PWD" LC_ALL=tr_TR.UTF-8 "${CHECK[@]}" | diff "$BATS_FILE_TMPDIR/plain" -
  # A benchmark or a script keeps the user's locale, and must find the same tools.
  where='prepare_tools; echo "$TOOLS"; reader validate'
  expect_equal "$(LOCPATH=$PWD LC_ALL=tr_TR.UTF-8 in_grader tools eval "$where")" "$(LC_ALL=C in_grader tools eval "$where")"
}

@test "with a noexec TMPDIR and cache, which doctor names" {
  needs_mounts
  mkdir noexec
  run with_mounts "mount -t tmpfs -o noexec tmpfs noexec
    export TMPDIR=\$PWD/noexec XDG_CACHE_HOME=\$PWD/noexec
    ${CHECK[*]} >graded; cudalab doctor"
  diff "$BATS_FILE_TMPDIR/plain" graded
  output=$(tr -s '\n ' ' ' <<<"$output")
  [[ $output =~ note\ TMPDIR\ [^,]*mounted\ noexec.,\ so\ /tmp\ is\ used ]] || flunk "$output"
  [[ $output =~ note\ cache\ [^,]*mounted\ noexec ]] || flunk "$output"
  refuse_output reboot
}

@test "a disk that fills up during a build is the grader's error, and no failure" {
  needs_mounts
  mkdir disk bin
  printf '#!/bin/sh\ncase $PWD in */labs/*) head -c 200M /dev/zero >%s/disk/filler ;; esac\nexec %s "$@"\n' "$PWD" "$(command -v make)" >bin/make
  chmod +x bin/make
  run with_mounts 'mount -t tmpfs -o size=120m tmpfs disk; PATH=$PWD/bin:$PATH TMPDIR=$PWD/disk cudalab check 5 --solutions'
  expect_status 2
  expect_output "$PWD/disk is full"
  refuse_output FAIL
}

@test "trace and diagnose run a program in the user's own environment, with its input" {
  mkdir driver
  # A libcuda that makes the probe believe in a tracer.
  cc -w -shared -fPIC -x c - -o driver/libcuda.so.1 <<'END'
#include <stdio.h>
#include <stdlib.h>
int cuInit() { return fputs("{\"type\":\"call\"}\n", fopen(getenv("CUDALAB_TRACE"), "a")) < 0; }
int cuDeviceGet(int *device, int ordinal) { return ordinal ? 600 : 0; } // As the self-test expects.
int cuDeviceGetName() { return 0; }
int cuDriverGetVersion(int *version) { *version = 99000; return 0; }
int cuDeviceGetAttribute(int *value, int which) { *value = which == 75 ? 8 : 0; return 0; }
END
  export LD_LIBRARY_PATH=$PWD/driver CUDALAB_ACCESSES=no
  for command in trace diagnose; do
    run strange_shell cudalab $command -- sh -c \
      'read -r line; echo "$line $(umask) $MAKEFLAGS ${LC_ALL-none} ${CUDALAB_PRETEND_CC-none} ${CUDA_INJECTION64_PATH##*/}"' <<<typed
    expect_output "typed 0222 -n ${LC_ALL-none} none tracer.so"
  done
}
