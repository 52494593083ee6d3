#include "kube/work_queue.h"

#include <criterion/criterion.h>
#include <glib.h>

#define THREADS 2
#define SOON (10L * G_USEC_PER_SEC)
#define A_WHILE (G_USEC_PER_SEC / 10)

static WorkQueue *queue;
static GAsyncQueue *begun;   /* keys */
static GAsyncQueue *results; /* each lets one piece of work end */

static bool work(const char *key, G_GNUC_UNUSED void *data)
{
    g_async_queue_push(begun, (void *)g_intern_string(key));
    return g_str_equal(g_async_queue_pop(results), "success");
}

static void set_up(void)
{
    begun = g_async_queue_new();
    results = g_async_queue_new();
    queue = work_queue_new();
    work_queue_start(queue, THREADS, work, NULL);
}

static void tear_down(void)
{
    work_queue_set_paused(queue, true);
    for (int i = 0; i < THREADS; i++)
        g_async_queue_push(results, "success");
    work_queue_stop(queue);
    work_queue_free(queue);
    g_async_queue_unref(begun);
    g_async_queue_unref(results);
}

static void expect_to_begin(const char *key)
{
    cr_assert_eq(g_async_queue_timeout_pop(begun, SOON), g_intern_string(key), "%s should begin", key);
}

static void expect_nothing_to_begin(void)
{
    cr_assert_null(g_async_queue_timeout_pop(begun, A_WHILE));
}

static int count_threads(void)
{
    g_autoptr(GDir) tasks = g_dir_open("/proc/self/task", 0, NULL);
    int count = 0;
    while (g_dir_read_name(tasks))
        count++;
    return count;
}

TestSuite(kube_work_queue, .init = set_up, .fini = tear_down);

Test(kube_work_queue, a_key_that_is_added_during_its_work_is_worked_on_once_more_afterwards)
{
    work_queue_set_paused(queue, false);
    work_queue_add(queue, "a", false);
    expect_to_begin("a");
    work_queue_add(queue, "a", false);
    work_queue_add(queue, "a", false);
    expect_nothing_to_begin();
    g_async_queue_push(results, "success");
    expect_to_begin("a");
    g_async_queue_push(results, "success");
    expect_nothing_to_begin();
}

Test(kube_work_queue, an_urgent_key_goes_first_and_holds_back_the_others)
{
    work_queue_add(queue, "usual", false);
    work_queue_add(queue, "urgent", true);
    work_queue_set_paused(queue, false);
    expect_to_begin("urgent");
    expect_nothing_to_begin();
    g_async_queue_push(results, "success");
    expect_to_begin("usual");
}

Test(kube_work_queue, a_pause_holds_back_a_key_that_was_waiting_for_a_thread)
{
    work_queue_set_paused(queue, false);
    work_queue_add(queue, "a", false);
    expect_to_begin("a");
    work_queue_add(queue, "b", false);
    expect_to_begin("b");
    work_queue_add(queue, "c", false);
    work_queue_set_paused(queue, true);
    g_async_queue_push(results, "success");
    expect_nothing_to_begin();
    work_queue_set_paused(queue, false);
    expect_to_begin("c");
}

Test(kube_work_queue, a_key_that_failed_waits_for_a_retry)
{
    work_queue_add(queue, "failing", true);
    work_queue_add(queue, "next", false);
    work_queue_set_paused(queue, false);
    expect_to_begin("failing");
    g_async_queue_push(results, "failure");
    expect_to_begin("next");
    expect_nothing_to_begin();
    work_queue_retry_failed(queue);
    expect_to_begin("failing");
}

Test(kube_work_queue, stopping_ends_no_thread_that_could_race_with_exit_handlers)
{
    WorkQueue *other = work_queue_new();
    work_queue_start(other, 8, work, NULL);
    int before = count_threads();
    work_queue_stop(other);
    work_queue_free(other);
    g_usleep(A_WHILE);
    cr_assert_eq(count_threads(), before);
}
