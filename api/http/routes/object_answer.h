/* Objects in answers, and the preconditions that requests put on them. */
#pragma once

#include "queue_position.h"
#include "request.h"

/* Writes an object with its status. */
void object_answer_add(Response *response, const Request *request, const Object *object, const Fleet *fleet,
                       QueuePositions *positions);
/* The object as a whole answer, with its ETag and, for 201, its Location. */
Response *object_answer(const Request *request, unsigned status, const Object *object, const Fleet *fleet);
/* Adds the warnings, if there are any, to an answer that is an object. */
Response *answer_warn(Response *response, const Problems *problems);

/* 404 for the route's {name}. */
Response *refuse_missing(const Request *request, const Fleet *fleet);
/* 404 if `object` is NULL, 403 if the caller may not read it; else NULL. */
Response *refuse_unreadable(const Request *request, const Object *object, const Fleet *fleet);
/* 403 if the caller may not write it; else NULL. */
Response *refuse_unwritable(const Request *request, const Object *object, const Fleet *fleet);
/* 412 if If-Match or If-None-Match does not hold for `object`, which may be NULL; else NULL. */
Response *refuse_precondition(const Request *request, const Object *object);
/* The two above, in that order. */
Response *refuse_edit(const Request *request, const Object *object, const Fleet *fleet);

/* Reads the body as an object of the route's kind, named as the route says, into request->edits. False if it
 * could not be parsed at all; other faults wait in request->problems for those that the writer finds. */
bool request_decode_object(Request *request);
/* The same for a document at hand. */
Object *decode_named(const Request *request, const json_t *document, Problems *problems);
const Object *request_object(const Request *request);
