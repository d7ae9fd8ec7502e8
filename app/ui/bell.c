#include "bell.h"

#include "cli/signals.h"
#include "numbers.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

static const int endings[] = {ENDING_SIGNALS};
static struct sigaction before[UI_COUNT(endings)];
static atomic_int bell = -1;
static atomic_bool tolled;

void bell_ring(void) {
    int saved = errno;
    eventfd_write(bell, 1);
    errno = saved;
}

static void on_ending(int number) {
    tolled = true;
    bell_ring();
    for (size_t i = 0; i < UI_COUNT(endings); i++)
        if (endings[i] == number && before[i].sa_handler != SIG_DFL)
            before[i].sa_handler(number);
}

int bell_open(void) {
    tolled = false;
    bell = eventfd(0, EFD_CLOEXEC);
    for (size_t i = 0; bell >= 0 && i < UI_COUNT(endings); i++)
        if (sigaction(endings[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN)
            sigaction(endings[i], &(struct sigaction){.sa_handler = on_ending}, NULL);
    return bell;
}

void bell_close(void) {
    for (size_t i = 0; i < UI_COUNT(endings); i++)
        sigaction(endings[i], &before[i], NULL);
    close(atomic_exchange(&bell, -1));
}

bool bell_tolled(void) { return tolled; }
