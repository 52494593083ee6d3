/* The guard only judges addresses: nothing here opens a connection. */
#include "guard.h"

#include <criterion/criterion.h>

Test(guard, refuses_what_only_the_server_can_reach)
{
    g_autoptr(Guard) guard = guard_new(NULL, NULL);
    const char *refused[] = {
        "127.0.0.1", "127.9.9.9", "0.0.0.0",       "169.254.169.254",  "100.100.100.200",    "::1",
        "::",        "fe80::1",   "fd00:ec2::254", "::ffff:127.0.0.1", "64:ff9b::a9fe:a9fe", "224.0.0.1"};
    const char *allowed[] = {"10.0.0.7", "192.168.1.1", "203.0.113.9", "2001:db8::1", "::ffff:10.0.0.7"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        cr_expect_not(guard_allows_address(guard, refused[i]), "%s", refused[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(allowed); i++)
        cr_expect(guard_allows_address(guard, allowed[i]), "%s", allowed[i]);
}

Test(guard, lets_through_only_the_ranges_that_it_is_given)
{
    g_autoptr(Guard) guard = guard_new((const char *[]){"127.0.0.0/24", NULL}, NULL);
    cr_expect(guard_allows_address(guard, "127.0.0.5"));
    cr_expect_not(guard_allows_address(guard, "127.0.1.5"));
    cr_expect_null(guard_new((const char *[]){"loopback", NULL}, NULL));
}

Test(guard, sees_through_other_spellings_of_a_url)
{
    g_autoptr(Guard) guard = guard_new(NULL, NULL);
    const char *refused[] = {"http://0x7f.1/",
                             "http://2130706433/",
                             "http://[::1]:80/",
                             "http://LOCALHOST/",
                             "http://ok.example@127.0.0.1/",
                             "file:///etc/passwd",
                             "ftp://ok.example/",
                             "ok.example"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autofree char *fault = guard_url_fault(guard, refused[i]);
        cr_expect_not_null(fault, "%s", refused[i]);
    }
    cr_expect_null(guard_url_fault(guard, "https://ok.example/hook?x=1"));
}
