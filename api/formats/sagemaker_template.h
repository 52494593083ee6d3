/* CloudFormation's functions, worked out as far as the template alone allows. */
#pragma once

#include "part.h"

/* A copy of `value` in which Ref, Fn::Sub and Fn::FindInMap are replaced by what they come to with each
 * parameter at its default. Whatever only a deployment can know becomes a ${…} placeholder, which a reader
 * refuses if it needs the value. */
json_t *template_resolve(Part template, const json_t *value);

/* Whether the part is text that still has a placeholder in it. */
bool template_is_unresolved(Part part);
