/* Label selectors, in Kubernetes' syntax: "env=prod,tier!=web,zone in (a,b),owner,!legacy". */
#pragma once

#include "list.h"
#include "problems.h"

typedef struct Selector Selector;

/* NULL, with a problem, if the text is not a selector. */
Selector *selector_parse(const char *text, Problems *problems);
void selector_free(Selector *selector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selector, selector_free)

bool selector_matches(const Selector *selector, Pairs labels);
