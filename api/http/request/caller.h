/* Whose request it is: finding its token, and holding it to the token's role and rate. */
#pragma once

#include "request.h"

/* The token that the server was started with, and how fast each other one has been calling. */
Callers *callers_new(const char *admin_secret);
void callers_free(Callers *callers);

/* Sets request->token, unless the secret is unknown. False if there is not even one that a token could have.
 */
bool caller_identify(Request *request);

/* These return a refusal, or NULL. The first counts the request against the token's rate. */
Response *caller_authorize(Request *request);
/* For a request that has waited: its token may since have been revoked or narrowed, or have expired. */
Response *caller_recheck(Request *request, const Fleet *fleet);
