/* Prometheus' text format. Samples may be added in any order, and come out by family. */
#pragma once

#include "metrics.h"

typedef struct {
    const char *name;
    const char *help;
} Family;

typedef struct Exposition Exposition;

Exposition *exposition_new(void);
/* Frees it. */
void exposition_finish(Exposition *exposition, GString *out);

/* `labels` is like `team="speech"`, and needs no escaping: they are only names and fixed words. A family
 * whose name ends in _total is a counter. */
void expose(Exposition *exposition, Family family, const char *labels, double value);
void expose_histogram(Exposition *exposition, Family family, const char *labels, const Histogram *histogram);
