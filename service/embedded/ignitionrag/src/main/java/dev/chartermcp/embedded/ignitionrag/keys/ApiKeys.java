package dev.chartermcp.embedded.ignitionrag.keys;

import dev.chartermcp.common.Digests;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.BackendFolder;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.IgnitionRagBackend;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.List;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/**
 * Issues and checks keys, and keeps only their hashes. They have a database of their own, so that any process may
 * open it without touching the data that the backend's owner alone migrates.
 */
@Component
public final class ApiKeys implements AutoCloseable {
    private static final int ID_LENGTH = 16;
    private static final RowMapper<ApiKey> KEY = (row, number) ->
            new ApiKey(row.getString("id"), Tenant.in(row), row.getString("created_at"), row.getString("revoked_at"));

    private final Database database;

    public ApiKeys(Variables variables) {
        BackendFolder folder = BackendFolder.of(IgnitionRagBackend.CATALOGUE, variables);
        database = Database.open(folder.resolve("keys.db"), "db/keys-of-ignitionrag");
    }

    /**
     * Returns the new key, which cannot be read again.
     *
     * @throws IllegalArgumentException with a sentence for the user, if an id could not travel in a header
     */
    public String create(Tenant tenant) {
        for (String id : List.of(tenant.organizationId(), tenant.userId())) {
            if (!id.matches("\\p{Graph}{1,128}")) {
                throw new IllegalArgumentException(
                        "\"%s\" cannot be an id: use 1 to 128 ASCII characters and no spaces.".formatted(id));
            }
        }
        String key = Ids.secret("ign");
        database.jdbc()
                .sql("""
                        INSERT INTO api_keys (id, hash, organization_id, user_id, user_scoped, created_at)
                        VALUES (:id, :hash, :organizationId, :userId, :userScoped, :now)""")
                .params(tenant.params())
                .param("id", key.substring(0, ID_LENGTH))
                .param("hash", Digests.sha256(key))
                .param("now", Timestamps.now())
                .update();
        return key;
    }

    /** Every key, oldest first, the revoked ones too. */
    public List<ApiKey> list() {
        return database.jdbc()
                .sql("SELECT * FROM api_keys ORDER BY rowid")
                .query(KEY)
                .list();
    }

    /** False if there is no such key. */
    public boolean revoke(String idOrKey) {
        return database.jdbc()
                        .sql("UPDATE api_keys SET revoked_at = coalesce(revoked_at, ?) WHERE id = ? OR hash = ?")
                        .params(Timestamps.now(), idOrKey, Digests.sha256(idOrKey))
                        .update()
                > 0;
    }

    /** Throws a 401 unless the key is good. */
    Tenant holderOf(String key) {
        return database.jdbc()
                .sql("SELECT * FROM api_keys WHERE hash = ? AND revoked_at IS NULL")
                .param(Digests.sha256(key))
                .query(KEY)
                .optional()
                .map(ApiKey::tenant)
                .orElseThrow(() -> new ApiException(401, "INVALID_API_KEY", "The key is unknown or revoked."));
    }

    @Override
    public void close() {
        database.close();
    }
}
