Parameters: {Stage: {Default: prod}}
Mappings: {Sizes: {prod: {Nodes: 3}}}
Resources:
  Quota:
    Type: AWS::SageMaker::ComputeQuota
    Properties:
      ComputeQuotaTarget: {TeamName: !Sub "ocr-${Stage}", FairShareWeight: 30}
      ComputeQuotaConfig:
        ComputeQuotaResources:
        - {InstanceType: ml.g5.12xlarge, Count: !FindInMap [Sizes, !Ref Stage, Nodes]}
        - {InstanceType: ml.p4d.24xlarge, AcceleratorPartition: {Type: mig-1g.5gb, Count: 5}}
        ResourceSharingConfig: {Strategy: LendAndBorrow, BorrowLimit: 200}
        PreemptTeamTasks: Never
