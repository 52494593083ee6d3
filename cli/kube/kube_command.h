/* `allot kube`: starts the controller and its admission webhook, and stops them on a signal. */
#pragma once

int command_kube(int argc, char **argv);
