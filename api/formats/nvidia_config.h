/* What the configs of NVIDIA's device plugin and of mig-parted have in common. */
#pragma once

#include "config_map.h"

extern const ConfigTool DEVICE_PLUGIN_TOOL;
extern const ConfigTool MIG_PARTED_TOOL;

/* Imports each config of `tool`, and says so if the document holds some of the other tool's too. */
void nvidia_import(const ConfigTool *tool, Draft *draft, Part document, ConfigImport *import);

/* Refuses a config of any version but v1. As in NVIDIA's device plugin, none means v1. */
void nvidia_check_version(Part config);

/* allot's spelling of a MIG profile such as 1g.5gb, 1g.5gb+me or 1g.5gb.me; NULL if it is not one. */
char *nvidia_profile(const char *written);
