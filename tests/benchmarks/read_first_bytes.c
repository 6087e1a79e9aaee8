// The least that any scan of a folder must do: read the first bytes of every file.
#define _XOPEN_SOURCE 700
#define _DEFAULT_SOURCE
#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static int read_folder(int descriptor) {
  DIR* folder = fdopendir(descriptor);
  if (folder == NULL) return 1;
  int failed = 0;
  for (const struct dirent* entry; (entry = readdir(folder)) != NULL;) {
    if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
    const int file = openat(descriptor, entry->d_name, O_RDONLY);
    if (entry->d_type == DT_DIR) {
      failed |= read_folder(file);
    } else {
      char start[64];
      failed |= read(file, start, sizeof start) < 0;
      close(file);
    }
  }
  closedir(folder);
  return failed;
}

int main(int argc, char** argv) { return argc == 2 ? read_folder(open(argv[1], O_RDONLY)) : 2; }
