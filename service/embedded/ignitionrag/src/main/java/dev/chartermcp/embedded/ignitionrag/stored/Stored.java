package dev.chartermcp.embedded.ignitionrag.stored;

import dev.chartermcp.embedded.ignitionrag.tenancy.Tenant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;

/** A resource with its version and the tenant that made it. */
public record Stored<T>(T value, long version, Tenant owner) {
    public ResponseEntity<T> withEtag() {
        return ResponseEntity.ok().eTag(etag()).body(value);
    }

    /** Whether a write based on {@code ifMatch} may go ahead. Without that header it always may. */
    boolean matches(@Nullable String ifMatch) {
        return ifMatch == null
                || Stream.of(ifMatch.split(",", -1))
                        .map(String::strip)
                        .anyMatch(tag -> tag.equals("*") || tag.equals(etag()));
    }

    private String etag() {
        return "\"" + version + "\"";
    }
}
