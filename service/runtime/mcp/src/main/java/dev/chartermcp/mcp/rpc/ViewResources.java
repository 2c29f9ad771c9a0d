package dev.chartermcp.mcp.rpc;

import dev.chartermcp.mcp.Views;
import io.modelcontextprotocol.modern.McpSchema.ReadResourceOutcome;
import io.modelcontextprotocol.modern.McpSchema.ReadResourceResult;
import io.modelcontextprotocol.modern.McpSchema.TextResourceContents;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResource;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceTemplate;
import io.modelcontextprotocol.modern.server.feature.ResourceTemplatesPage;
import io.modelcontextprotocol.modern.server.feature.ResourcesPage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** A service's resources with its views, which can be read but are not listed: a host finds them by their tools. */
record ViewResources(Views views, McpAsyncResourceRepository others) implements McpAsyncResourceRepository {
    private static final McpAsyncResourceRepository NONE = new McpAsyncResourceRepository() {
        @Override
        public Mono<ResourcesPage> list(McpRequestContext context, @Nullable String cursor) {
            return Mono.just(ResourcesPage.of(List.of()));
        }

        @Override
        public Mono<McpAsyncResource> find(McpRequestContext context, String uri) {
            return Mono.empty();
        }
    };

    /** All that a client can read. Empty if it is shown neither kind, and so no capability. */
    static Optional<McpAsyncResourceRepository> of(Optional<Views> views, Optional<McpAsyncResourceRepository> others) {
        return views.isEmpty() ? others : Optional.of(new ViewResources(views.get(), others.orElse(NONE)));
    }

    @Override
    public Mono<McpAsyncResource> find(McpRequestContext context, String uri) {
        return views.at(uri)
                .map(page -> ReadResourceResult.builder(List.of(TextResourceContents.builder(uri, page.html())
                                .mimeType(Apps.MIME_TYPE)
                                .meta(Map.of("ui", page.ui()))
                                .build()))
                        .build())
                .map(result -> Mono.just(McpAsyncResource.of(
                        (asked, request) -> Mono.just(McpAsyncResponse.<ReadResourceOutcome>result(result)))))
                .orElseGet(() -> others.find(context, uri));
    }

    @Override
    public Mono<ResourcesPage> list(McpRequestContext context, @Nullable String cursor) {
        return others.list(context, cursor);
    }

    @Override
    public Mono<ResourceTemplatesPage> listTemplates(McpRequestContext context, @Nullable String cursor) {
        return others.listTemplates(context, cursor);
    }

    @Override
    public Mono<McpAsyncResourceTemplate> findTemplate(McpRequestContext context, String uriTemplate) {
        return others.findTemplate(context, uriTemplate);
    }

    @Override
    public boolean supportsCompletion() {
        return others.supportsCompletion();
    }
}
