#include "options.h"

#include "commands.h"

static bool is_given(const GOptionEntry *entry, int argc, char **argv)
{
    size_t length = strlen(entry->long_name);
    for (int i = 1; i < argc && !g_str_equal(argv[i], "--"); i++) {
        const char *word = argv[i];
        if (entry->short_name && word[0] == '-' && word[1] == entry->short_name)
            return true;
        if (g_str_has_prefix(word, "--") && strncmp(word + 2, entry->long_name, length) == 0 &&
            (!word[length + 2] || word[length + 2] == '='))
            return true;
    }
    return false;
}

/* Spells what the environment says of an option as arguments, so that one parser checks both. */
static void add_from_environment(GPtrArray *words, const GOptionEntry *entry)
{
    static const char *const OFF[] = {"0", "false", "no", "off", NULL};
    g_autofree char *upper = g_strdelimit(g_ascii_strup(entry->long_name, -1), "-", '_');
    g_autofree char *variable = g_strconcat("ALLOT_", upper, NULL);
    const char *value = g_getenv(variable);
    if (!value || !*value)
        return;
    if (entry->arg == G_OPTION_ARG_NONE) {
        g_autofree char *lower = g_ascii_strdown(value, -1);
        if (!g_strv_contains(OFF, lower))
            g_ptr_array_add(words, g_strconcat("--", entry->long_name, NULL));
        return;
    }
    g_auto(GStrv) values = g_strsplit(value, ",", entry->arg == G_OPTION_ARG_STRING_ARRAY ? -1 : 1);
    for (char **each = values; *each; each++)
        g_ptr_array_add(words, g_strconcat("--", entry->long_name, "=", g_strstrip(*each), NULL));
}

static void list_options(const Usage *usage)
{
    for (size_t i = 0; i < G_N_ELEMENTS(usage->entries) && usage->entries[i]; i++)
        for (const GOptionEntry *entry = usage->entries[i]; entry->long_name; entry++)
            g_print("--%s\n", entry->long_name);
    g_print("--help\n");
}

bool options_parse(const Usage *usage, int *argc, char ***argv)
{
    if (*argc == 2 && g_str_equal((*argv)[1], LIST_OPTIONS)) {
        list_options(usage);
        exit(EXIT_OK);
    }
    const char *command = (*argv)[0];
    g_autofree char *program = g_strconcat("allot ", command, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(usage->arguments);
    g_autofree char *description = g_strconcat(
        usage->examples, "\n\nEach option has a variable too: ALLOT_LONG_NAME for --long-name.", NULL);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, description);

    g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(8, g_free, TRUE);
    g_ptr_array_add(words, g_strdup(command));
    for (size_t i = 0; i < G_N_ELEMENTS(usage->entries) && usage->entries[i]; i++) {
        g_option_context_add_main_entries(context, usage->entries[i], NULL);
        for (const GOptionEntry *entry = usage->entries[i]; entry->long_name; entry++)
            if (!is_given(entry, *argc, *argv))
                add_from_environment(words, entry);
    }
    g_auto(GStrv) inherited = (char **)g_ptr_array_free(g_steal_pointer(&words), FALSE);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &inherited, &error) ||
        !g_option_context_parse(context, argc, argv, &error))
        return !command_fail(EXIT_USAGE, "%s; see allot %s --help", error->message, command);
    if (*argc > 1 && !usage->arguments)
        return !command_fail(EXIT_USAGE, "%s takes no argument \"%s\"; see allot %s --help", command,
                             (*argv)[1], command);
    return true;
}
