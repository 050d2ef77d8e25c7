// Streams and descriptors on host files. One file is left open, for exit to flush.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void show(const char* path) {
  FILE* file = fopen(path, "r");
  for (int byte; (byte = fgetc(file)) != EOF;) putchar(byte);
  printf("|%ld\n", ftell(file));
  fclose(file);
}

static void update(void) {
  FILE* file = fopen("a.txt", "w+");
  fprintf(file, "%s %d\nsecond", "first", 1);
  printf("%ld\n", ftell(file));
  rewind(file);
  ungetc(fgetc(file), file);
  printf("%ld\n", ftell(file));
  fgetc(file);
  fseek(file, 1, SEEK_CUR);
  fputs("XY", file);
  fpos_t position;
  fgetpos(file, &position);
  fseek(file, -2, SEEK_END);
  printf("%c\n", fgetc(file));
  fsetpos(file, &position);
  printf("%c\n", fgetc(file));
  fclose(file);

  file = fopen("a.txt", "a");
  fputs("+more", file);
  printf("%ld\n", ftell(file));
  const int byte = fgetc(file);
  printf("%d %d\n", byte, ferror(file) != 0);
  fclose(file);
  show("a.txt");
}

static void blocks(void) {
  static unsigned char written[1001];
  static unsigned char fetched[1100];
  for (size_t i = 0; i < sizeof written; ++i) written[i] = (unsigned char)(i * 7);
  FILE* file = tmpfile();
  fputc(0xff, file);
  printf("%zu\n", fwrite(written + 1, 10, 100, file));
  rewind(file);
  printf("%d\n", fgetc(file));
  const size_t count = fread(fetched + 3, 1, 1050, file);
  printf("%zu %d %d\n", count, memcmp(written + 1, fetched + 3, count), feof(file) != 0);
  fclose(file);
}

static void names(void) {
  const int missing = fopen("missing", "r") == NULL;
  printf("%d %s\n", missing, strerror(errno));
  const int exists = fopen("a.txt", "wx") == NULL;
  printf("%d %d\n", exists, errno == EEXIST);
  printf("%d\n", mkdir("folder", 0777));
  printf("%d\n", rename("a.txt", "folder/b.txt"));
  struct stat status;
  stat("folder/b.txt", &status);
  printf("%ld %d %d\n", (long)status.st_size, S_ISREG(status.st_mode), access("a.txt", F_OK));

  const int descriptor = open("folder/b.txt", O_RDWR);
  printf("%ld\n", (long)write(descriptor, "abc", 3));
  lseek(descriptor, 1, SEEK_SET);
  char text[6] = "";
  const long count = read(descriptor, text, 5);
  printf("%ld %s %d\n", count, text, close(descriptor));

  printf("%c\n", fgetc(freopen("folder/b.txt", "r", stdin)));
  printf("%d\n", remove("folder/b.txt"));
  printf("%d\n", rmdir("folder"));
}

int main(void) {
  update();
  blocks();
  names();
  fputs("flushed at exit", fopen("left.txt", "w"));
  printf("no newline");
}
