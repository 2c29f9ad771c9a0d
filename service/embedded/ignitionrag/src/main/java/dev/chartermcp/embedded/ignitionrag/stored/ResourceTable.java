package dev.chartermcp.embedded.ignitionrag.stored;

import dev.chartermcp.common.Json;
import dev.chartermcp.embedded.Ids;
import dev.chartermcp.embedded.Timestamps;
import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import dev.chartermcp.storage.Database;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A table of what users name and edit. A request sets the fields that it holds, and leaves the others as they are. */
public final class ResourceTable<T> extends JsonTable<T> {
    /** Runs in the transaction that writes, so nothing that it has found can be deleted before the write. */
    public interface Check<T> {
        /** What to store for {@code after}. It throws to refuse the change. */
        T apply(Tenant tenant, T before, T after);
    }

    private final Database database;
    private final Class<T> type;
    private final Check<T> check;

    public ResourceTable(Database database, String table, String kind, Class<T> type, Check<T> check) {
        super(database, table, kind, type);
        this.database = database;
        this.type = type;
        this.check = check;
    }

    /** {@code unknown} holds the request's fields that its contract does not name. They are not stored. */
    public T create(Tenant tenant, String idPrefix, T defaults, Object request, Map<String, ?> unknown) {
        String id = Ids.next(idPrefix);
        ObjectNode fields = changes(request, unknown).put("id", id);
        fields.set("createdAt", fields.get("updatedAt"));
        return database.transaction(() -> insert(tenant, id, merged(tenant, defaults, fields)));
    }

    public Stored<T> patch(Tenant tenant, String id, @Nullable String ifMatch, Object request, Map<String, ?> unknown) {
        return update(tenant, id, ifMatch, before -> merged(tenant, before, changes(request, unknown)));
    }

    private T merged(Tenant tenant, T before, ObjectNode changes) {
        ObjectNode after = Json.MAPPER.<ObjectNode>valueToTree(before).setAll(changes);
        return check.apply(tenant, before, Json.MAPPER.treeToValue(after, type));
    }

    private static ObjectNode changes(Object request, Map<String, ?> unknown) {
        ObjectNode fields = Json.MAPPER.<ObjectNode>valueToTree(request).remove(unknown.keySet());
        fields.path("name").stringValueOpt().ifPresent(name -> fields.put("name", Names.checked(name)));
        return fields.put("updatedAt", Timestamps.now());
    }
}
