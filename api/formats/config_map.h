/* A tool's config files, wherever people keep them: alone, in a Kubernetes ConfigMap or in Helm values. */
#pragma once

#include "draft.h"

/* The label by which an exported ConfigMap is known when it comes back. */
#define MANAGED_BY "app.kubernetes.io/managed-by"
#define MANAGER "allot"

typedef struct {
    Part content;    /* parsed; its pointer goes on from that of its key */
    const char *key; /* NULL for a file that came alone */
    Part map_name;   /* absent if nothing names the ConfigMap */
    bool is_exported;
} ConfigFile;

typedef struct {
    const char *subject;      /* "a mig-parted config", for sentences */
    const char *helm_section; /* where the GPU Operator's values keep it */
    const char *const *words; /* by which a file is known even if it does not parse */
    bool (*recognises)(Part content);
} ConfigTool;

typedef void ConfigImport(Draft *draft, const ConfigFile *file);

/* Whether the document is, or holds, a config of this tool. It refuses nothing. */
bool config_map_holds(const ConfigTool *tool, Part document);
/* Imports each of the tool's configs, and warns of the files beside them. */
void config_map_import(const ConfigTool *tool, Draft *draft, Part document, ConfigImport *import);

/* A new ConfigMap, with each member of `configs` as a YAML file. */
json_t *config_map_new(const char *name, json_t *configs);
