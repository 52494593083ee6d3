#include "test_formats_fixture.h"

#define TEMPLATE(team, count) \
    "{'Parameters': {'Stage': {'Default': 'prod'}, 'Open': {'Type': 'String'}}," \
    " 'Mappings': {'Sizes': {'prod': {'Nodes': 3}}}," \
    " 'Resources': {'Q': {'Type': 'AWS::SageMaker::ComputeQuota', 'Properties': {" \
    " 'ClusterArn': {'Fn::GetAtt': ['Cluster', 'Arn']}, 'ActivationState': {'Ref': 'AWS::NoValue'}," \
    " 'ComputeQuotaTarget': {'TeamName': " team "}, 'ComputeQuotaConfig':" \
    " {'ComputeQuotaResources': [{'InstanceType': 'ml.g5.xlarge', 'Count': " count "}]}}}}}"
#define AT "/Resources/Q/Properties"

TestSuite(sagemaker_template, .init = importing_start, .fini = importing_stop);

Test(sagemaker_template, functions_are_worked_out_with_the_parameters_defaults)
{
    IMPORT("sagemaker", .file = TEMPLATE("{'Fn::Sub': ['${Unit}-${Stage}', {'Unit': 'speech'}]}",
                                         "{'Fn::FindInMap': ['Sizes', {'Ref': 'Stage'}, 'Nodes']}"));
    expect_stored(KIND_TEAM_QUOTA, "speech-prod", "{'resources': {'ml-g5-xlarge': {'gpu': 3}}}");
    cr_expect(import_warned("parameter Stage is taken at its default"));
}

Test(sagemaker_template, what_only_a_deployment_knows_is_refused_where_it_is_needed)
{
    IMPORT_REFUSED("sagemaker", AT "/ComputeQuotaTarget/TeamName", "${Open}",
                   .file = TEMPLATE("{'Ref': 'Open'}", "1"));
    IMPORT_REFUSED("sagemaker", AT "/ComputeQuotaConfig/ComputeQuotaResources/0/Count", "Fn::If",
                   .file = TEMPLATE("'a'", "{'Fn::If': ['Big', 8, 1]}"));
}

Test(sagemaker_template, the_request_may_supply_a_team_that_is_a_parameter)
{
    IMPORT("sagemaker", .with.team = "vision", .file = TEMPLATE("{'Ref': 'Open'}", "2"));
    expect_stored(KIND_TEAM_QUOTA, "vision", "{'resources': {'ml-g5-xlarge': {'gpu': 2}}}");
}
