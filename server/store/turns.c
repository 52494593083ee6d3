/* Which server commits next, and which leads. Both expire, so a server that freezes holds up nobody for long.
 * One that seems to have been taken in the future was taken before the database's clock was set back, and is
 * over too. */
#include "query.h"

#define READ_CLOCK \
    "SELECT expires_at > now(), coalesce(fleet_time, 0)," \
    " (extract(epoch FROM now() - fleet_time_at) * 1000)::bigint, (extract(epoch FROM now()) * " \
    "1000)::bigint"

bool store_ask_turn(Store *store, int64_t milliseconds, bool *first, GError **error)
{
    Digits duration = digits(milliseconds);
    int64_t ahead = 0;
    bool ran = query_run(
        store,
        &(Query){
            "WITH ours AS (INSERT INTO commit_turns AS old VALUES ($1, now(), now() + $2" MILLISECONDS ")"
            " ON CONFLICT (server) DO UPDATE SET expires_at = excluded.expires_at, asked_at ="
            " CASE WHEN old.expires_at > now() THEN least(old.asked_at, now()) ELSE now() END RETURNING *)"
            " SELECT count(*) FROM commit_turns other, ours WHERE other.server <> ours.server"
            " AND other.expires_at > now() AND (other.asked_at, other.server) < (ours.asked_at, ours.server)",
            PARAMETERS(store_id(store), duration.text), .on_row = read_integer, .data = &ahead},
        error);
    *first = ran && ahead == 0;
    return ran;
}

static bool read_clock(const PGresult *row, void *reading, G_GNUC_UNUSED GError **error)
{
    *(ClockReading *)reading = (ClockReading){*PQgetvalue(row, 0, 0) == 't', row_integer(row, 1),
                                              row_integer(row, 2), row_integer(row, 3)};
    return true;
}

bool store_read_clock(Store *store, ClockReading *reading, GError **error)
{
    return query_run(store, &(Query){READ_CLOCK " FROM leadership", .on_row = read_clock, .data = reading},
                     error);
}

typedef struct {
    bool *leads;
    ClockReading *reading;
} Election;

static bool read_election(const PGresult *row, void *data, GError **error)
{
    const Election *election = data;
    *election->leads = row_integer(row, 4) > 0;
    return read_clock(row, election->reading, error);
}

bool store_lead(Store *store, int64_t milliseconds, Time now, bool *leads, ClockReading *reading,
                GError **error)
{
    Digits duration = digits(milliseconds);
    Digits time = digits(now);
    return query_run(store,
                     &(Query){"WITH taken AS (UPDATE leadership"
                              " SET holder = $1, expires_at = now() + $2" MILLISECONDS
                              ", fleet_time = $3, fleet_time_at = now()"
                              " WHERE holder = $1 OR expires_at < now() OR fleet_time_at > clock_timestamp() "
                              "RETURNING 1) " READ_CLOCK ", (SELECT count(*) FROM taken) FROM leadership",
                              PARAMETERS(store_id(store), duration.text, time.text), .on_row = read_election,
                              .data = &(Election){leads, reading}},
                     error);
}
