package dev.chartermcp.core.backend;

import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.settings.SettingsReader;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.Scope;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Operation;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpResources;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The backend of the catalogue {@code notes}, with some keys of its {@code backend} block replaced, and no server around it. */
record DeclaredBackend(Backend backend) implements AutoCloseable {
    private static final String AS_IMPORTED =
            "{'credentials': {'required': false}, 'errors': {'notFound': 'any', 'unauthorized': 'toolError', 'failures': []}}";

    /** {@code declared} is JSON with single quotes, over what an import writes. {@code variables} are {@code NAME=value}. */
    static DeclaredBackend of(String declared, String... variables) {
        CatalogueSettings settings = settings(declared, variables);
        return new DeclaredBackend(new Backend(
                settings,
                EmbeddedBackends.NONE.addressOf(settings),
                HttpResources.get(),
                new Metrics(new CompositeMeterRegistry())));
    }

    static CatalogueSettings settings(String declared, String... variables) {
        ObjectNode catalogue = Json.MAPPER.valueToTree(Catalogue.load("notes"));
        for (String keys : List.of(AS_IMPORTED, declared)) {
            Json.MAPPER.readerForUpdating(catalogue.get("backend")).readValue(keys.replace('\'', '"'));
        }
        for (JsonNode scheme : catalogue.at("/backend/credentials/schemes")) {
            scheme.asObject().putIfAbsent("prefix", catalogue.stringNode(""));
            scheme.asObject().putIfAbsent("scopes", Json.array());
        }
        Map<String, Object> given = new HashMap<>();
        Stream.of(variables).map(variable -> variable.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
        var environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .replace(
                        SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME,
                        new SystemEnvironmentPropertySource(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, given));
        List<Catalogue> catalogues = List.of(Json.MAPPER.treeToValue(catalogue, Catalogue.class));
        return Settings.read(new SettingsReader(environment, () -> catalogues, true), Set.of())
                .catalogues()
                .get(0);
    }

    /** The operation is at {@code /<id>}. */
    Mono<BackendReply> later(String method, String id) {
        var operation = new Operation(id, method, "/" + id, List.of(), null, List.of(), List.of(), List.of());
        var sender = new Sender(Caller.user("notes", "ann", Scope.ALL), Trace.start(), Account.unlimited(), false);
        return backend.call(BackendRequest.of(operation, null), sender);
    }

    BackendReply get(String id) {
        return later("GET", id).block();
    }

    ToolException failureOf(String method, String id) {
        return Assertions.assertThatExceptionOfType(ToolException.class)
                .isThrownBy(later(method, id)::block)
                .actual();
    }

    @Override
    public void close() {
        backend.close();
    }
}
