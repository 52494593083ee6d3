/* A cluster as the inputs of CreateClusterSchedulerConfig and CreateComputeQuota. */
#pragma once

#include "cloud_export.h"

#define SAGEMAKER_NAME_RULE ((NameRule){.longest = 40})
#define SAGEMAKER_MAX_WEIGHT 100

#define SAGEMAKER_NAME_ANNOTATION "sagemaker/name"
#define SAGEMAKER_ARN_ANNOTATION "sagemaker/cluster-arn"
/* Both calls require an ARN. This one is well formed, and of no account. */
#define SAGEMAKER_BLANK_ARN "arn:aws:sagemaker:us-east-1:000000000000:cluster/000000000000"

/* The ARN that an import has left on the cluster or on one of its teams, else the blank one. */
const char *sagemaker_cluster_arn(const Fleet *fleet, const Cluster *cluster);

json_t *sagemaker_export(const ExportOptions *options, const Fleet *fleet, Problems *problems);
