#include "run_command.h"

#include "command.h"
#include "exit_status.h"
#include "options.h"
#include "runner.h"

#define USUAL_LEASE_SECONDS 120
/* Renewals are at least a second apart, and one must have time to fail. */
#define LEAST_LEASE_SECONDS 3
#define NOT_GIVEN G_MININT64

typedef struct {
    ClientOptions client;
    char *team, *node, *name, *priority_class;
    char *gpus, *slots, *cpu, *memory;
    gint64 priority, lease_seconds, max_run_seconds;
    gboolean requeue, no_queue, no_preemption, pass_token;
} RunOptions;

static void run_options_clear(RunOptions *options)
{
    client_options_clear(&options->client);
    char *texts[] = {options->team, options->node,  options->name, options->priority_class,
                     options->gpus, options->slots, options->cpu,  options->memory};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunOptions, run_options_clear)

static bool parse(RunOptions *options, int *argc, char ***argv)
{
    const GOptionEntry entries[] = {
        {"team", 0, 0, G_OPTION_ARG_STRING, &options->team, "Whose quota it uses", "TEAM"},
        {"gpus", 0, 0, G_OPTION_ARG_STRING, &options->gpus, "How many GPUs; a fraction where they are shared",
         "N"},
        {"slots", 0, 0, G_OPTION_ARG_STRING, &options->slots, "How many shares or MIG devices, instead", "N"},
        {"cpu", 0, 0, G_OPTION_ARG_STRING, &options->cpu, "Cores to count against the quota", "N"},
        {"memory", 0, 0, G_OPTION_ARG_STRING, &options->memory, "Memory to count against the quota", "BYTES"},
        {"node", 0, 0, G_OPTION_ARG_STRING, &options->node, "This machine's node (the host's name)", "NODE"},
        {"name", 0, 0, G_OPTION_ARG_STRING, &options->name, "The allocation's name (a random one)", "NAME"},
        {"priority", 0, 0, G_OPTION_ARG_INT64, &options->priority, "Higher goes first (0)", "N"},
        {"priority-class", 0, 0, G_OPTION_ARG_STRING, &options->priority_class, "A priority by name",
         "CLASS"},
        {"requeue", 0, 0, G_OPTION_ARG_NONE, &options->requeue, "If preempted, wait and run it again", NULL},
        {"no-queue", 0, 0, G_OPTION_ARG_NONE, &options->no_queue, "Exit with 75 rather than wait", NULL},
        {"no-preemption", 0, 0, G_OPTION_ARG_NONE, &options->no_preemption,
         "Never be a victim; it must fit in the team's guarantee", NULL},
        {"lease-seconds", 0, 0, G_OPTION_ARG_INT64, &options->lease_seconds,
         "How long it may go without reaching the server (" G_STRINGIFY(USUAL_LEASE_SECONDS) ")", DURATION},
        {"max-run-seconds", 0, 0, G_OPTION_ARG_INT64, &options->max_run_seconds, "Stop it within this long",
         DURATION},
        {"pass-token", 0, 0, G_OPTION_ARG_NONE, &options->pass_token, "Let the command have ALLOT_TOKEN",
         NULL},
        CLIENT_OPTION_ENTRIES(options->client),
        {0},
    };
    const Usage usage = {
        .arguments = "-- COMMAND [ARGUMENT…]",
        .summary = "Waits for GPUs on this node, runs a command on them, and gives them back.",
        .examples = "Example:\n  allot run --team speech --gpus 2 --requeue -- python train.py --resume",
        .entries = {entries},
    };
    return options_parse(&usage, argc, argv);
}

static void set_integer(json_t *request, const char *field, gint64 value)
{
    if (value != NOT_GIVEN)
        json_object_set_new(request, field, json_integer(value));
}

static json_t *request_from(const RunOptions *options)
{
    json_t *request = json_pack(
        "{ss ss ss ss* s{ss* ss* ss* ss*} sb sb sb}", "name", options->name, "team", options->team, "node",
        options->node, "priorityClass", options->priority_class, "resources", "gpu", options->gpus, "slots",
        options->slots, "cpu", options->cpu, "memory", options->memory, "requeue", options->requeue, "queue",
        !options->no_queue, "preemptible", !options->no_preemption);
    set_integer(request, "priority", options->priority);
    set_integer(request, "leaseSeconds", options->lease_seconds);
    set_integer(request, "maxRunSeconds", options->max_run_seconds);
    return request;
}

static GStrv environment_from(const RunOptions *options)
{
    GStrv environment = g_environ_unsetenv(g_get_environ(), "ALLOT_ADMIN_TOKEN");
    environment = g_environ_setenv(environment, "ALLOT_ALLOCATION", options->name, TRUE);
    if (options->client.url)
        environment = g_environ_setenv(environment, "ALLOT_URL", options->client.url, TRUE);
    if (options->client.ca_file)
        environment = g_environ_setenv(environment, "ALLOT_CA_CERT", options->client.ca_file, TRUE);
    /* Training tools log their environment, and the token can end other people's work. */
    return options->pass_token && options->client.token
               ? g_environ_setenv(environment, "ALLOT_TOKEN", options->client.token, TRUE)
               : g_environ_unsetenv(environment, "ALLOT_TOKEN");
}

/* A mistyped command should not be found out after hours in the queue. */
static int check_program(const char *program)
{
    g_autofree char *found = g_find_program_in_path(program);
    if (found)
        return EXIT_OK;
    return strchr(program, '/') && g_file_test(program, G_FILE_TEST_EXISTS)
               ? command_fail(EXIT_NOT_EXECUTABLE, "cannot run %s: it is not executable", program)
               : command_fail(EXIT_NOT_FOUND, "cannot run %s: there is no such command", program);
}

int command_run(int argc, char **argv)
{
    g_auto(RunOptions) options = {
        .priority = NOT_GIVEN, .lease_seconds = USUAL_LEASE_SECONDS, .max_run_seconds = NOT_GIVEN};
    if (!parse(&options, &argc, &argv))
        return EXIT_USAGE;
    /* GLib leaves the "--" in place when something after it looks like an option. */
    int first = argc > 1 && g_str_equal(argv[1], "--") ? 2 : 1;
    if (!options.team || !options.gpus == !options.slots || first >= argc)
        return command_fail(EXIT_USAGE,
                            "run needs --team, one of --gpus and --slots, and a command after --");
    if (options.lease_seconds < LEAST_LEASE_SECONDS || options.lease_seconds > G_MAXINT32)
        return command_fail(EXIT_USAGE, "--lease-seconds must be from %d to %d", LEAST_LEASE_SECONDS,
                            G_MAXINT32);
    int status = check_program(argv[first]);
    if (status != EXIT_OK)
        return status;

    if (!options.node)
        options.node = g_ascii_strdown(g_get_host_name(), -1);
    if (!options.name)
        options.name = g_strdup_printf("run-%08x%04x", g_random_int(), g_random_int() & G_MAXUINT16);
    json_auto_t *request = request_from(&options);
    if (!request)
        return command_fail(EXIT_USAGE, "the options and the host's name must be UTF-8");
    g_autofree char **arguments = g_new0(char *, (size_t)(argc - first) + 1);
    memcpy(arguments, argv + first, (size_t)(argc - first) * sizeof *arguments);
    g_auto(GStrv) environment = environment_from(&options);
    return runner_run(&options.client, request, arguments, environment);
}
