package dev.chartermcp.core.features;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.mcp.JsonRpcException;
import dev.chartermcp.mcp.ToolResult;
import dev.chartermcp.spi.contract.Features.Resource;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.McpSchema.BlobResourceContents;
import io.modelcontextprotocol.modern.McpSchema.ReadResourceOutcome;
import io.modelcontextprotocol.modern.McpSchema.ReadResourceResult;
import io.modelcontextprotocol.modern.McpSchema.ResourceContents;
import io.modelcontextprotocol.modern.McpSchema.ResourceTemplate;
import io.modelcontextprotocol.modern.McpSchema.TextResourceContents;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResource;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceRepository;
import io.modelcontextprotocol.modern.server.feature.McpAsyncResourceTemplate;
import io.modelcontextprotocol.modern.server.feature.ResourceTemplatesPage;
import io.modelcontextprotocol.modern.server.feature.ResourcesPage;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriTemplate;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** One caller's resources. Reading one runs its tool, so it shows exactly what that tool would. */
record Resources(List<Resource> offered, Completions completions, CallerTools tools)
        implements McpAsyncResourceRepository {
    /** Matching a template costs more than linear time, and no id is this long. */
    private static final int MAX_URI_LENGTH = 2048;

    @Override
    public Mono<ResourcesPage> list(McpRequestContext context, @Nullable String cursor) {
        return Flux.fromIterable(offered)
                .flatMapSequential(this::instances)
                .collectList()
                .map(ResourcesPage::of);
    }

    @Override
    public Mono<ResourceTemplatesPage> listTemplates(McpRequestContext context, @Nullable String cursor) {
        return templates().collectList().map(ResourceTemplatesPage::of);
    }

    @Override
    public Mono<McpAsyncResourceTemplate> findTemplate(McpRequestContext context, String uriTemplate) {
        return templates()
                .filter(template -> template.uriTemplate().equals(uriTemplate))
                .next()
                .map(template -> McpAsyncResourceTemplate.of(template)
                        .withCompletionHandler((asked, request) -> completions.complete(request)));
    }

    @Override
    public Mono<McpAsyncResource> find(McpRequestContext context, String uri) {
        return Flux.fromIterable(offered)
                .filter(resource -> uri.length() <= MAX_URI_LENGTH && new UriTemplate(resource.uri()).matches(uri))
                .next()
                .flatMap(resource -> read(resource, uri))
                .map(result -> McpAsyncResource.of(
                        (asked, request) -> Mono.just(McpAsyncResponse.<ReadResourceOutcome>result(result))));
    }

    @Override
    public boolean supportsCompletion() {
        return !completions.sources().isEmpty();
    }

    /** A template is listed once for each value of its variable, where those can be known. */
    private Flux<McpSchema.Resource> instances(Resource resource) {
        List<String> variables = resource.variables();
        if (variables.isEmpty()) {
            return Flux.just(entry(resource, resource.uri(), resource.name(), resource.title()));
        }
        return variables.size() > 1
                ? Flux.empty()
                : completions
                        .choices(variables.get(0))
                        .map(choice -> entry(
                                resource,
                                resource.uri()
                                        .replace("{" + variables.get(0) + "}", UriUtils.encode(choice.value(), UTF_8)),
                                choice.value(),
                                choice.label()));
    }

    private static McpSchema.Resource entry(Resource resource, String uri, String name, String title) {
        return McpSchema.Resource.builder(uri, name)
                .title(title)
                .description(resource.description())
                .mimeType(resource.mimeType())
                .build();
    }

    private Flux<ResourceTemplate> templates() {
        return Flux.fromIterable(offered)
                .filter(resource -> !resource.variables().isEmpty())
                .map(resource -> ResourceTemplate.builder(resource.uri(), resource.name())
                        .title(resource.title())
                        .description(resource.description())
                        .mimeType(resource.mimeType())
                        .build());
    }

    /** Empty if there is no such thing. */
    private Mono<ReadResourceResult> read(Resource resource, String uri) {
        ObjectNode arguments = Json.object();
        try {
            new UriTemplate(resource.uri())
                    .match(uri)
                    .forEach((name, value) -> arguments.put(name, UriUtils.decode(value, UTF_8)));
        } catch (IllegalArgumentException badEscape) {
            return Mono.empty();
        }
        return tools.run(resource.tool(), arguments)
                .filter(result -> !ToolFailure.isAbsence(result))
                .map(result -> ReadResourceResult.builder(contents(result, uri, resource.mimeType()))
                        .build())
                .onErrorMap(JsonRpcException.class, ToolFailure::forEngine);
    }

    private static List<ResourceContents> contents(ToolResult result, String uri, String mimeType) {
        if (!(result instanceof ToolResult.Content content)) {
            return List.of(text(uri, mimeType, ToolFailure.jsonOrThrow(result).toString()));
        }
        return content.blocks().stream()
                .map(block -> block.has("data")
                        ? BlobResourceContents.builder(uri, block.path("data").asString())
                                .mimeType(mimeType)
                                .build()
                        : text(uri, mimeType, block.path("text").stringValue(block.toString())))
                .toList();
    }

    private static ResourceContents text(String uri, String mimeType, String text) {
        return TextResourceContents.builder(uri, text).mimeType(mimeType).build();
    }
}
