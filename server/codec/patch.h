/* JSON Merge Patch (RFC 7386) on an object's document. */
#pragma once

#include "decode.h"

/* A new document: what a user could write to make `object`, with `patch` merged into it. */
json_t *object_patch(const Object *object, const json_t *patch);
