#include "certificate.h"

#include <gnutls/abstract.h>
#include <stdatomic.h>

#define CERTIFICATE_ERROR g_quark_from_static_string("allot-certificate")
#define LONGEST_CHAIN 16

typedef struct Certificate Certificate;
struct Certificate {
    char *files; /* what both held */
    gnutls_pcert_st chain[LONGEST_CHAIN];
    unsigned chain_length;
    gnutls_privkey_t key;
    Certificate *earlier; /* kept, since a handshake may still be using it */
};

static Certificate *_Atomic in_use;

static void certificate_free(Certificate *certificate)
{
    for (unsigned i = 0; i < certificate->chain_length; i++)
        gnutls_pcert_deinit(&certificate->chain[i]);
    gnutls_privkey_deinit(certificate->key);
    g_free(certificate->files);
    g_free(certificate);
}

static int check_pair(const gnutls_datum_t *chain, const gnutls_datum_t *key)
{
    gnutls_certificate_credentials_t pair = NULL;
    gnutls_certificate_allocate_credentials(&pair);
    int result = gnutls_certificate_set_x509_key_mem(pair, chain, key, GNUTLS_X509_FMT_PEM);
    gnutls_certificate_free_credentials(pair);
    return result;
}

static int parse(Certificate *certificate, char *chain_text, char *key_text)
{
    const gnutls_datum_t chain = {(unsigned char *)chain_text, (unsigned)strlen(chain_text)};
    const gnutls_datum_t key = {(unsigned char *)key_text, (unsigned)strlen(key_text)};
    unsigned length = LONGEST_CHAIN;
    gnutls_privkey_init(&certificate->key);
    int result = check_pair(&chain, &key);
    if (result >= 0)
        result = gnutls_privkey_import_x509_raw(certificate->key, &key, GNUTLS_X509_FMT_PEM, NULL, 0);
    if (result >= 0)
        result =
            gnutls_pcert_list_import_x509_raw(certificate->chain, &length, &chain, GNUTLS_X509_FMT_PEM, 0);
    certificate->chain_length = result >= 0 ? length : 0;
    return result;
}

bool certificate_load(const char *chain_path, const char *key_path, GError **error)
{
    if (!chain_path)
        return true;
    g_autofree char *chain = NULL;
    g_autofree char *key = NULL;
    if (!g_file_get_contents(chain_path, &chain, NULL, error) ||
        !g_file_get_contents(key_path, &key, NULL, error))
        return false;
    g_autofree char *files = g_strconcat(chain, key, NULL);
    if (in_use && g_str_equal(files, in_use->files))
        return true;

    Certificate *certificate = g_new(Certificate, 1);
    *certificate = (Certificate){.files = g_steal_pointer(&files), .earlier = in_use};
    int result = parse(certificate, chain, key);
    if (result < 0) {
        g_set_error(error, CERTIFICATE_ERROR, 0,
                    "%s and %s must be a certificate and its unencrypted key, in PEM: %s", chain_path,
                    key_path, gnutls_strerror(result));
        certificate_free(certificate);
        return false;
    }
    in_use = certificate;
    if (certificate->earlier)
        g_message("now serving with the new certificate in %s", chain_path);
    return true;
}

void certificates_forget(void)
{
    for (Certificate *certificate; (certificate = in_use);) {
        in_use = certificate->earlier;
        certificate_free(certificate);
    }
}

static int offer(G_GNUC_UNUSED gnutls_session_t session, G_GNUC_UNUSED const gnutls_datum_t *authorities,
                 G_GNUC_UNUSED int authority_count, G_GNUC_UNUSED const gnutls_pk_algorithm_t *algorithms,
                 G_GNUC_UNUSED int algorithm_count, gnutls_pcert_st **chain, unsigned *chain_length,
                 gnutls_privkey_t *key)
{
    Certificate *certificate = in_use;
    *chain = certificate->chain;
    *chain_length = certificate->chain_length;
    *key = certificate->key;
    return 0;
}

const struct MHD_OptionItem *certificate_daemon_options(void)
{
    static const struct MHD_OptionItem OPTIONS[] = {
        {MHD_OPTION_HTTPS_CERT_CALLBACK, 0, offer},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END, 0, NULL},
    };
    return in_use ? OPTIONS : OPTIONS + G_N_ELEMENTS(OPTIONS) - 1;
}
