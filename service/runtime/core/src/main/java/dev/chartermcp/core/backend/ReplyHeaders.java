package dev.chartermcp.core.backend;

import dev.chartermcp.common.Json;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The headers of a reply that say what its body does not: where more is, how much there is, and where a new thing is. */
public final class ReplyHeaders {
    private static final List<String> PAGING_AND_PLACES = List.of(
            "Link",
            "Location",
            "Operation-Location",
            "Content-Range",
            "Total",
            "Total-Count",
            "Total-Pages",
            "X-Total",
            "X-Total-Count",
            "X-Total-Pages",
            "X-Total-Results",
            "X-Total-Records",
            "X-Result-Count",
            "X-Page-Count",
            "X-PageCount",
            "X-Next-Page",
            "X-Next-Cursor",
            "X-HasMore",
            "X-Pagination-Total",
            "X-Pagination-Total-Count",
            "X-Pagination-Page-Count",
            "X-WP-Total",
            "X-WP-TotalPages");

    public static final ReplyHeaders BESIDE_A_BODY = new ReplyHeaders(List.of());

    /** The reply to a HEAD has nothing but headers. */
    public static final ReplyHeaders OF_A_HEAD =
            new ReplyHeaders(List.of("Content-Type", "Content-Length", "Last-Modified", "ETag"));

    /** Each name under itself, so that it is found in any case and shown in one. */
    private final HttpHeaders names = new DefaultHttpHeaders();

    private ReplyHeaders(List<String> more) {
        Stream.concat(PAGING_AND_PLACES.stream(), more.stream()).forEach(name -> names.add(name, name));
    }

    /** Null if {@code reply} has none. They are as the backend wrote them, so they may hold a secret. */
    public @Nullable ObjectNode in(BackendReply reply) {
        ObjectNode found = null;
        for (var headers = reply.headers().iteratorCharSequence(); headers.hasNext(); ) {
            Map.Entry<CharSequence, CharSequence> header = headers.next();
            String name = names.get(header.getKey());
            if (name != null) {
                found = found == null ? Json.object() : found;
                found.put(name, String.join(", ", reply.headers().getAll(name)));
            }
        }
        return found;
    }
}
