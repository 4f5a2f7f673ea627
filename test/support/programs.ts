export const manifest = (name, body = '') => `<entry>\n  <name>${name}</name>\n${body}</entry>\n`;

export const qatests = (...runs) =>
  `  <qatests>\n${runs.map((run) => `    <qatest>${run}</qatest>\n`).join('')}  </qatests>\n`;

/** A C program, which compiles in a fraction of a kernel's time, that does what its first argument says. */
export const obedientProgram = String.raw`#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(int argc, char **argv) {
  const char *task = argc > 1 ? argv[1] : "";
  if (!strcmp(task, "waive")) return puts("Two GPUs are required.\nExiting..."), 2;
  if (!strcmp(task, "fail")) return puts("Error: <sum> & \"all\" \x1b[31mwrong\x1b[0m \x01\nBye"), 3;
  while (!strcmp(task, "babble")) fputs("on and ", stdout);
  if (!strcmp(task, "crash")) abort();
  if (!strcmp(task, "env")) return puts(getenv("LAUNCHED") ? "launched" : "direct"), !getenv("LAUNCHED");
  if (!strcmp(task, "draw")) return fputs("P2 2 1 255 10 27", fopen("out.pgm", "w")), 1;
  if (!strcmp(task, "hang")) {
    FILE *file = fopen("pid", "w");
    fprintf(file, "%d", getpid());
    fclose(file);
    pause();
  }
  return 0;
}
`;
