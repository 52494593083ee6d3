/* Goes through a book in the order of time, and adds what each share held to its rows. */
#include "report_books.h"

#define PRICE_UNIT 1e6

typedef struct {
    const Move *next;
    const Move *end;
} Cursor;

static Cursor cursor_over(const GArray *moves)
{
    const Move *first = moves && moves->len ? (const Move *)(void *)moves->data : NULL;
    return (Cursor){first, first ? first + moves->len : NULL};
}

static Time next_time(const Cursor *cursor)
{
    return cursor->next == cursor->end ? NEVER : cursor->next->time;
}

/* One book's passage through the range. */
typedef struct {
    UsageReport *report;
    guint step;
    Time time;
    int64_t used;
    int64_t guaranteed;
    int64_t price;
    Totals totals;
    double guaranteed_in_step;
    GPtrArray *holders; /* the shares that have held anything in this step */
} Sweep;

static void advance(Sweep *sweep, Time until)
{
    const Span *summed = &sweep->report->summed;
    Time skipped = MAX(0, MIN(until, summed->to) - MAX(sweep->time, summed->from));
    double hours = (double)(until - sweep->time - skipped) / MILLISECONDS_IN_HOUR;
    sweep->time = until;
    sweep->totals.time += hours;
    sweep->totals.cost += hours * (double)sweep->price / PRICE_UNIT;
    if (sweep->used > sweep->guaranteed)
        sweep->totals.borrowed += hours * (double)(sweep->used - sweep->guaranteed) / (double)sweep->used;
    sweep->guaranteed_in_step += hours * (double)sweep->guaranteed / ONE_GPU;
}

/* Adds to its row what a share has held since it was last counted. */
static void count_share(Sweep *sweep, Share *share)
{
    if (share->gpus > 0 && share->group && sweep->totals.time > share->counted.time) {
        ReportRow *row = report_row_of(sweep->report, share, sweep->step);
        double gpus = (double)share->gpus / ONE_GPU;
        row->gpu_hours += gpus * (sweep->totals.time - share->counted.time);
        row->borrowed_gpu_hours += gpus * (sweep->totals.borrowed - share->counted.borrowed);
        row->cost += gpus * (sweep->totals.cost - share->counted.cost);
    }
    share->counted = sweep->totals;
}

static void take_moves(Sweep *sweep, Cursor *cursor)
{
    for (; cursor->next && next_time(cursor) <= sweep->time; cursor->next++) {
        Share *share = cursor->next->share;
        count_share(sweep, share);
        share->gpus += cursor->next->amount;
        sweep->used += cursor->next->amount;
        if (!share->listed)
            g_ptr_array_add(sweep->holders, share);
        share->listed = true;
    }
}

static void take_rates(const Sweep *sweep, Cursor *cursor, int64_t *value)
{
    for (; cursor->next && next_time(cursor) <= sweep->time; cursor->next++)
        *value = cursor->next->amount;
}

static void end_step(Sweep *sweep, Share *whole_book)
{
    for (guint i = sweep->holders->len; i-- > 0;) {
        Share *share = g_ptr_array_index(sweep->holders, i);
        count_share(sweep, share);
        if (!(share->listed = share->gpus > 0))
            g_ptr_array_remove_index_fast(sweep->holders, i);
    }
    if (sweep->guaranteed_in_step > 0 && whole_book->group)
        report_row_of(sweep->report, whole_book, sweep->step)->guaranteed_gpu_hours +=
            sweep->guaranteed_in_step;
    sweep->guaranteed_in_step = 0;
    sweep->step++;
}

static int sooner(const void *left, const void *right)
{
    return COMPARE(((const Move *)left)->time, ((const Move *)right)->time);
}

static void sort_moves(GArray *moves)
{
    /* Stretches are stored as they end, so their ends are nearly always in order. */
    for (guint i = 1; i < moves->len; i++) {
        if (g_array_index(moves, Move, i).time < g_array_index(moves, Move, i - 1).time) {
            g_array_sort(moves, sooner);
            return;
        }
    }
}

void report_sweep(UsageReport *report, Book *book)
{
    sort_moves(book->starts);
    sort_moves(book->ends);
    Cursor starts = cursor_over(book->starts);
    Cursor ends = cursor_over(book->ends);
    Cursor guarantees = cursor_over(book->guarantees);
    Cursor prices = cursor_over(g_hash_table_lookup(report->prices, book->values[BY_POOL]));
    Share whole_book = {.group = report_has_guarantees(report->plan) ? report_group_of(report, book->values)
                                                                     : NULL};
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    Sweep sweep = {report, .time = report->from, .holders = holders};
    while (sweep.time < report->to && !report_is_too_long(report)) {
        take_rates(&sweep, &guarantees, &sweep.guaranteed);
        take_rates(&sweep, &prices, &sweep.price);
        take_moves(&sweep, &starts);
        take_moves(&sweep, &ends);
        Time step_ends = MIN(report_edge(report, sweep.step + 1), report->to);
        Time move = MIN(next_time(&starts), next_time(&ends));
        Time rate = MIN(next_time(&guarantees), next_time(&prices));
        advance(&sweep, MIN(step_ends, MIN(move, rate)));
        if (sweep.time == step_ends)
            end_step(&sweep, &whole_book);
    }
}
