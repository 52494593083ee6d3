/* A small fleet for one input to work on. Each step checks what must hold of it, whatever the input. */
#pragma once

#include "formats.h"
#include "transaction.h"

typedef struct {
    Fleet *fleet;
    Transaction transaction;
} Sandbox;

/* Always the same: three pools, a tree of quotas, and allocations that hold and that wait. */
Sandbox sandbox_open(void);
void sandbox_close(Sandbox *sandbox);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sandbox, sandbox_close)

/* The input as JSON, or else as YAML; NULL if it is neither. */
json_t *input_document(const uint8_t *data, size_t size);

/* Applies a document as POST /v1/apply does, and says whether it was accepted. */
bool sandbox_apply(Sandbox *sandbox, const json_t *document);
/* Requires that applying a document is accepted and changes nothing. */
void sandbox_reapply(Sandbox *sandbox, const json_t *document);

/* Asks for an allocation as POST /v1/allocations does. */
void sandbox_allocate(Sandbox *sandbox, const json_t *document);

/* Exports each cluster, and reads the text back. */
void sandbox_export(const Sandbox *sandbox, const Format *format);

/* Every vendor's format, in a GPtrArray that lasts. */
const GPtrArray *all_formats(void);
