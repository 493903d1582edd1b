// Waits for a turn at something that only so many may use at once.
//
// Usage: slot LINE SLOT...      Each is the number of an open lock file.
//
// It ends with a lock on one SLOT. That belongs to the open file, so the caller has it until it
// closes that. The others sleep in LINE while the first looks for a free slot.
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { POLL_MICROSECONDS = 5000 };

static int descriptor(const char *number) {
  return (int)strtol(number, NULL, 10);
}

// A file system that has no locks gives everyone a turn.
static bool take_one(char **slots) {
  for (; *slots != NULL; slots++)
    if (flock(descriptor(*slots), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      return true;
  return false;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: slot LINE SLOT...\n", stderr);
    return 2;
  }
  flock(descriptor(argv[1]), LOCK_EX);
  while (!take_one(argv + 2))
    usleep(POLL_MICROSECONDS);
  flock(descriptor(argv[1]), LOCK_UN);
  return 0;
}
