/* The server's sentences speak of parameters and fields. A person at the command line typed options. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Notes options of the command that runs. To be called before any thread starts. */
void option_names_add(const GOptionEntry *entries);

/* Rewrites each of a list of {pointer, detail}, so that ?team= is --team if the command has that option. With
 * `fields_too`, which is for a body made of options, resources.gpu is --gpus likewise. */
void option_names_reword(json_t *problems, bool fields_too);
