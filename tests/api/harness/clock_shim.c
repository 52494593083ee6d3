/* Preloaded into a process, it sets the clocks by the file $TEST_CLOCK, which clock.py writes. Unlike
 * libfaketime, it can move the wall clock and elapsed time apart, and leave timeouts alone. */
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define NANOSECONDS INT64_C(1000000000)

typedef struct {
    int64_t is_stopped; /* then the two below are the time itself, and not added to it */
    int64_t wall;
    int64_t elapsed;
} Setting;

static const volatile Setting *setting;

__attribute__((constructor)) static void map_setting(void)
{
    const char *path = getenv("TEST_CLOCK");
    int file = path ? open(path, O_RDONLY) : -1;
    setting = mmap(NULL, sizeof *setting, PROT_READ, MAP_SHARED, file, 0);
    if (setting == MAP_FAILED)
        abort();
    close(file);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved names
int clock_gettime(clockid_t clock, struct timespec *time)
{
    int result = (int)syscall(SYS_clock_gettime, clock, time);
    if (result != 0 || !setting || (clock != CLOCK_REALTIME && clock != CLOCK_BOOTTIME))
        return result;
    int64_t real = setting->is_stopped ? 0 : time->tv_sec * NANOSECONDS + time->tv_nsec;
    int64_t shown = real + (clock == CLOCK_REALTIME ? setting->wall : setting->elapsed);
    *time = (struct timespec){shown / NANOSECONDS, shown % NANOSECONDS};
    return 0;
}

int gettimeofday(struct timeval *time, __attribute__((unused)) void *zone)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

time_t time(time_t *seconds)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return seconds ? *seconds = now.tv_sec : now.tv_sec;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
