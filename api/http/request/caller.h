/* Whose request it is: from its token to its Principal, held to the route's roles and the token's rate. */
#pragma once

#include "request.h"

/* The token that the server was started with, and how fast each other one has been calling. */
Callers *callers_new(const char *admin_secret);
void callers_free(Callers *callers);

/* Sets request->principal, unless the secret is unknown. False if no token could have such a secret. */
bool caller_identify(Request *request);

/* These return a refusal, or NULL. The first counts the request against the token's rate. */
Response *caller_authorize(Request *request);
/* For a request that has waited: its token may since have been revoked or narrowed, or have expired. */
Response *caller_recheck(Request *request, const Fleet *fleet);

/* For a request that is about to wait: brings its deadline forward to when its token expires, and sets the
 * topic under which it would be revoked. False if there is none. */
bool caller_watch(Request *request, Topic *topic);
