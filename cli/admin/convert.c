/* import and export: other systems' files. */
#include "admin_commands.h"
#include "changes.h"
#include "formats.h"
#include "remote.h"
#include "source.h"

static bool check_format(const char *name, const char *also)
{
    if (name && (format_named(name) || g_strcmp0(name, also) == 0))
        return true;
    g_autofree char *names = format_names();
    return !command_fail(EXIT_USAGE, "name a format first: %s%s%s", also ? also : "", also ? ", " : "",
                         names);
}

static int import_file(Client *client, const char *path, const char *file, bool dry_run)
{
    g_autoptr(Source) source = source_read(file);
    if (!source)
        return EXIT_FAILED;
    if (!source->document)
        return command_fail(EXIT_FAILED, "%s is empty", source->name);
    g_auto(Reply) reply =
        client_call(client, &(Call){.method = "POST", .path = path, .body = source->document});
    if (reply_exit_status(&reply) == EXIT_FAILED && json_object_get(reply.body, "errors"))
        source_print_problems(source, "error", json_object_get(reply.body, "errors"));
    else if (reply.error)
        print_error("allot: %s", reply.error);
    source_print_problems(source, "warning", json_object_get(reply.body, "warnings"));
    if (!reply.error)
        changes_print(reply.body, dry_run);
    impact_print(reply.body);
    return reply_exit_status(&reply);
}

int command_import(int argc, char **argv)
{
    g_autofree char *file = NULL;
    g_autofree char *cluster = NULL;
    g_autofree char *team = NULL;
    g_autofree char *name = NULL;
    g_autofree char *type = NULL;
    gboolean dry_run = FALSE;
    const GOptionEntry entries[] = {
        {"filename", 'f', 0, G_OPTION_ARG_FILENAME, &file,
         "The file, in YAML or JSON, or - for standard input", "FILE"},
        {"cluster", 0, 0, G_OPTION_ARG_STRING, &cluster, "The cluster to import into (default)", "CLUSTER"},
        {"team", 0, 0, G_OPTION_ARG_STRING, &team, "The team, if the file names none", "TEAM"},
        {"name", 0, 0, G_OPTION_ARG_STRING, &name, "The object's name, if the file has none", "NAME"},
        {"accelerator-type", 0, 0, G_OPTION_ARG_STRING, &type, "The GPU, if the file does not say", "TYPE"},
        DRY_RUN_OPTION_ENTRY(dry_run),
        {0},
    };
    const Usage usage = {
        .arguments = "FORMAT [FILE]",
        .summary =
            "Applies what a file of sagemaker, gke, batch, kueue, nvidia-device-plugin or mig-parted means.",
        .examples = "Examples:\n  allot import kueue -f queues.yaml --dry-run\n  gcloud container clusters "
                    "describe prod | allot import gke -f -",
        .entries = {entries},
    };
    g_autoptr(Client) client = remote_open(usage, &argc, &argv);
    if (!client || !check_format(argc > 1 ? argv[1] : NULL, NULL))
        return EXIT_USAGE;
    if (argc != (file ? 2 : 3))
        return command_fail(EXIT_USAGE, "name one file to import, with -f");

    g_autofree char *route = client_path("import", argv[1], "");
    g_autoptr(GString) path = g_string_new(route);
    query_add(path, "cluster", cluster);
    query_add(path, "team", team);
    query_add(path, "name", name);
    query_add(path, "acceleratorType", type);
    query_add(path, "dryRun", dry_run ? "true" : NULL);
    return import_file(client, path->str, file ? file : argv[2], dry_run);
}

int command_export(int argc, char **argv)
{
    g_autofree char *cluster = NULL;
    g_autofree char *name = NULL;
    g_autofree char *output_name = NULL;
    const GOptionEntry entries[] = {
        {"cluster", 0, 0, G_OPTION_ARG_STRING, &cluster, "The cluster to export (default)", "CLUSTER"},
        {"name", 0, 0, G_OPTION_ARG_STRING, &name, "Only the object of this name", "NAME"},
        OUTPUT_OPTION_ENTRY(output_name),
        {0},
    };
    const Usage usage = {
        .arguments = "FORMAT",
        .summary = "Prints a cluster as sagemaker, gke, batch, kueue, nvidia-device-plugin or mig-parted has "
                   "it, or with the "
                   "format allot,\nthe whole configuration for apply.",
        .examples = "Examples:\n  allot export allot > fleet.yaml\n  allot export kueue | kubectl apply -f -",
        .entries = {entries},
    };
    g_autoptr(Client) client = remote_open(usage, &argc, &argv);
    Output output;
    if (!client || !check_format(argc == 2 ? argv[1] : NULL, "allot") || !output_read(output_name, &output))
        return EXIT_USAGE;

    g_autofree char *route = client_path("export", argv[1], "?withWarnings=true");
    g_autoptr(GString) path = g_string_new(route);
    query_add(path, "cluster", cluster);
    query_add(path, "name", name);
    bool yaml = output == OUTPUT_YAML || (output != OUTPUT_JSON && !format_named(argv[1]));
    json_auto_t *answer = NULL;
    int status = remote_call(client,
                             (Call){.path = path->str,
                                    .accept = yaml                    ? "application/yaml"
                                              : output == OUTPUT_JSON ? "application/json"
                                                                      : NULL},
                             &answer);
    size_t index;
    json_t *warning;
    json_array_foreach (json_object_get(answer, "warnings"), index, warning)
        print_error("allot: warning: %s", text_at(warning, "detail"));
    const char *text = text_at(answer, "text");
    g_print("%s%s", text, !*text || g_str_has_suffix(text, "\n") ? "" : "\n");
    return status;
}
