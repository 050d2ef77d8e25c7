// Arguments, and standard input by way of scanf, getchar, fgets and getline.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) printf("[%s]", argv[i]);
  printf(" %d\n", argv[argc] == NULL);

  int number = 0;
  long long wide = 0;
  unsigned hex = 0;
  double real = 0;
  float single = 0;
  char word[16] = "";
  char set[16] = "";
  const int count =
      scanf("%d %lld %x %lf %f %15s %15[a-c]", &number, &wide, &hex, &real, &single, word, set);
  printf("%d: %d %lld %u %.17g %g %s %s\n", count, number, wide, hex, real, single, word, set);
  printf("%d\n", scanf("%d", &number));

  const char byte = (char)getchar();
  ungetc(byte, stdin);
  char* line = NULL;
  size_t capacity = 0;
  for (int i = 0; i < 2; ++i) {
    const long length = getline(&line, &capacity, stdin);
    printf("%ld %s", length, line);
  }
  free(line);

  char part[8];
  while (fgets(part, sizeof part, stdin) != NULL) printf("<%s>", part);
  printf("\n%d %d %d\n", feof(stdin) != 0, getchar(), scanf("%d", &number));

  int used = 0;
  const int fields = sscanf("0x1f,017 rest", "%i,%i%n", &number, (int*)&hex, &used);
  printf("%d %d %u %d %g %lld\n", fields, number, hex, used, strtod("-1.5e3x", NULL),
         strtoll("-9000000000", NULL, 10));
  return 3;
}
