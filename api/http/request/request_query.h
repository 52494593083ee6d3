/* Suspends a request while a worker thread does what may block. */
#pragma once

#include "request.h"

/* Suspends it for a job, which must resume it. Returns NULL, or a refusal. */
Response *request_submit(Request *request, JobClass job_class, Job job);
/* Runs `step` on a thread that may query the database. */
Response *request_query(Request *request, QueryStep step);
/* The same for a step that may take long. */
Response *request_report(Request *request, QueryStep step);

/* A refusal for a read that has waited for its turn until its caller hung up; else NULL. */
Response *refuse_abandoned(const Request *request);
