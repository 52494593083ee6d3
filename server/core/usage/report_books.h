/* The inside of a report: report.c sorts what it is given into books, and report_sweep.c adds each up. */
#pragma once

#include "report.h"

#define MILLISECONDS_IN_HOUR (3600.0 * SECOND)

/* What one row is about, in each step. */
typedef struct {
    const char *values[DIMENSION_COUNT];
    guint index;
} Group;

/* A team in a pool: borrowing is worked out for each. */
typedef struct {
    const char *values[DIMENSION_COUNT];
    GArray *starts; /* Move */
    GArray *ends;
    GArray *guarantees; /* Move, without a share */
} Book;

/* Sums over time from the range's start, for one GPU of a book. */
typedef struct {
    double time;
    double borrowed;
    double cost;
} Totals;

/* The part of a book that is one group's. */
typedef struct {
    const char *values[DIMENSION_COUNT];
    Book *book;
    const Group *group; /* NULL if the report leaves it out */
    ReportRow *row;     /* the last that it added to */
    int64_t gpus;
    Totals counted;
    bool listed;
} Share;

typedef struct {
    Time time;
    int64_t amount;
    Share *share;
} Move;

struct UsageReport {
    const ReportPlan *plan;
    Time from;
    Time to;
    Span summed; /* what is added by the day */
    GStringChunk *texts;
    size_t text_bytes;  /* that it keeps, and that its rows would print */
    GHashTable *shares; /* these three are sets, by their values */
    GHashTable *books;
    GHashTable *groups;
    GHashTable *prices; /* a pool → Move */
    GHashTable *cells;  /* group and step → ReportRow */
    GPtrArray *rows;
};

Time report_edge(const UsageReport *report, guint index);
bool report_is_too_long(const UsageReport *report);
/* These two add what they do not find. */
const Group *report_group_of(UsageReport *report, const char *const *all);
ReportRow *report_row_of(UsageReport *report, Share *share, guint step);

void report_sweep(UsageReport *report, Book *book);
