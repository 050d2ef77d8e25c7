// A tour of the rest of the C library.
#include <ctype.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static jmp_buf escape;
static _Thread_local int counter = 40;
static volatile sig_atomic_t caught;

static int compare(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
static void note(int number) { caught = number; }
static void farewell(void) { puts("farewell"); }
__attribute__((constructor)) static void early(void) { puts("early"); }
__attribute__((destructor)) static void late(void) { puts("late"); }

static void dive(int depth) {
  if (depth == 5) longjmp(escape, depth);
  dive(depth + 1);
}

static void clocks(void) {
  struct timespec before;
  struct timespec after;
  clock_gettime(CLOCK_MONOTONIC, &before);
  usleep(2000);
  clock_gettime(CLOCK_MONOTONIC, &after);
  const long long slept =
      (after.tv_sec - before.tv_sec) * 1000000000LL + after.tv_nsec - before.tv_nsec;
  printf("%d %d %d\n", slept >= 2000000, clock() > 0, time(NULL) >= 0);

  const time_t moment = 1000000000;
  char text[32];
  strftime(text, sizeof text, "%a %Y-%m-%d %H:%M:%S", gmtime(&moment));
  puts(text);
}

int main(void) {
  atexit(farewell);
  int numbers[] = {5, -2, 9, 0, 7, 3};
  qsort(numbers, 6, sizeof *numbers, compare);
  const int key = 7;
  printf("%td\n", (int*)bsearch(&key, numbers, 6, sizeof *numbers, compare) - numbers);

  char sentence[] = "one, two;three";
  for (char* word = strtok(sentence, ",; "); word != NULL; word = strtok(NULL, ",; ")) {
    printf("%c%s\n", toupper(*word), word + 1);
  }

  volatile double x = 0.75;
  printf("%.10f %.10f %.10f %.4f %ld\n", sqrt(x), exp(x), pow(x, 2.5), sinf((float)x), lround(x));

  if (setjmp(escape) == 0) dive(0);
  signal(SIGINT, note);
  raise(SIGINT);
  atomic_llong wide = 1LL << 40;
  atomic_fetch_add(&wide, ++counter);
  printf("%d %lld %d\n", caught == SIGINT, atomic_load(&wide), getenv("WEFT_UNSET") == NULL);
  clocks();
  exit(0);
}
