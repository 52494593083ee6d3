#include "commands.h"

#include "spelling.h"

static int command_version(G_GNUC_UNUSED int argc, G_GNUC_UNUSED char **argv)
{
    g_print("allot " ALLOT_VERSION "\n");
    return EXIT_OK;
}

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} COMMANDS[] = {
    {"agent", command_agent, "Make this node obey its policy, and report its GPUs"},
    {"dev", command_dev, "Serve from a private PostgreSQL, with an example fleet"},
    {"drain", command_drain, "Cordon a node and preempt what is on it"},
    {"run", command_run, "Run a command on GPUs of this node, when its turn comes"},
    {"serve", command_serve, "Serve from your own PostgreSQL"},
    {"version", command_version, "Print the version"},
};

int command_fail(int status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *message = g_strdup_vprintf(format, values);
    va_end(values);
    g_printerr("allot: %s\n", message);
    return status;
}

static void print_usage(void (*print)(const char *format, ...))
{
    print("allot is a control plane for shared GPU fleets.\n\nUsage: allot COMMAND [OPTION…]\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        print("  %-10s%s\n", COMMANDS[i].name, COMMANDS[i].summary);
    print("\nallot COMMAND --help says more.\n");
}

int commands_run(int argc, char **argv)
{
    static const char *const HELP[] = {"help", "--help", "-h", NULL};
    if (argc < 2 || g_strv_contains(HELP, argv[1])) {
        print_usage(argc < 2 ? g_printerr : g_print);
        return argc < 2 ? EXIT_USAGE : EXIT_OK;
    }
    Nearest nearest = {.typed = g_str_equal(argv[1], "--version") ? "version" : argv[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (g_str_equal(nearest.typed, COMMANDS[i].name))
            return COMMANDS[i].run(argc - 1, argv + 1);
        nearest_offer(&nearest, COMMANDS[i].name);
    }
    return command_fail(EXIT_USAGE, "there is no command \"%s\"; %s%s%s", argv[1],
                        nearest.word ? "did you mean " : "allot --help lists them",
                        nearest.word ? nearest.word : "", nearest.word ? "?" : "");
}
