package dev.chartermcp.embedded.ignitionrag.websearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.Variables;
import dev.chartermcp.embedded.ApiException;
import dev.chartermcp.embedded.ignitionrag.assist.Excerpts;
import dev.chartermcp.outbound.Outbound;
import dev.chartermcp.outbound.OutboundException;
import dev.chartermcp.outbound.OutboundRequest;
import dev.chartermcp.outbound.OutboundResponse;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Asks the SearXNG instance at {@code SEARXNG_URL}. */
@Component
public final class WebSearch {
    private static final int MAX_QUOTED_LENGTH = 500;

    private final @Nullable URI instance;
    private final Outbound outbound;

    WebSearch(Variables variables) {
        instance = variables.url("SEARXNG_URL").orElse(null);
        // The operator chose this host, and it is usually private. Allowing it here opens it to no user's URL.
        List<String> host = instance == null
                ? List.of()
                : List.of(instance.getAuthority().replaceFirst(":\\d+$", "").replaceAll("[\\[\\]]", ""));
        outbound = new Outbound(host, variables::problem);
    }

    public boolean configured() {
        return instance != null;
    }

    /** Returns the instance's URL, or throws an error that says how to set it. */
    public URI requireConfigured() {
        if (instance == null) {
            throw new ApiException(
                    400,
                    "WEB_SEARCH_NOT_CONFIGURED",
                    "Web search is not configured. Restart Charter with SEARXNG_URL set to a SearXNG instance.");
        }
        return instance;
    }

    public List<WebResult> search(String query, int limit) {
        String url = requireConfigured().toString().replaceFirst("/search$", "") + "/search?format=json&q="
                + URLEncoder.encode(query, UTF_8);
        return results(url)
                .valueStream()
                .limit(limit)
                .map(result -> new WebResult(
                        result.path("title").stringValue(""),
                        result.path("url").stringValue(""),
                        result.path("content").stringValue("")))
                .toList();
    }

    private JsonNode results(String url) {
        try {
            OutboundResponse reply =
                    requireNonNull(outbound.send(OutboundRequest.get(url)).block());
            if (!reply.successful()) {
                throw failure("SearXNG answered HTTP %d. Check that its settings.yml lists json under search.formats."
                        .formatted(reply.status()));
            }
            JsonNode page = Json.MAPPER.readTree(reply.text());
            JsonNode failed = page.path("unresponsive_engines");
            // Some engine is nearly always down, which matters only if the others found nothing.
            if (page.required("results").isEmpty() && !failed.isEmpty()) {
                throw failure("SearXNG found nothing, and these of its engines did not answer: "
                        + Excerpts.of(failed.toString(), MAX_QUOTED_LENGTH) + ".");
            }
            return page.path("results");
        } catch (OutboundException unreachable) {
            throw failure(unreachable.getMessage() + " Check SEARXNG_URL.");
        } catch (JacksonException notResults) {
            throw failure("The reply is not a list of SearXNG results. Check SEARXNG_URL.");
        }
    }

    private static ApiException failure(String cause) {
        return new ApiException(424, "WEB_SEARCH_FAILED", "Web search failed. " + cause);
    }
}
