package dev.chartermcp.pact.verify;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.Backend;
import dev.chartermcp.core.backend.BackendReply;
import dev.chartermcp.core.backend.BackendRequest;
import dev.chartermcp.core.backend.SecretMask;
import dev.chartermcp.core.backend.Sender;
import dev.chartermcp.core.backend.encoding.Payload;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.observe.Metrics;
import dev.chartermcp.core.request.Trace;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.RemoteBackend;
import dev.chartermcp.core.settings.Setting;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.pact.model.PactInteraction;
import dev.chartermcp.pact.model.PactJson;
import dev.chartermcp.pact.model.PactRequest;
import dev.chartermcp.pact.model.Pairs;
import dev.chartermcp.spi.contract.Catalogue;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import reactor.netty.http.HttpResources;
import tools.jackson.databind.JsonNode;

/**
 * The backend under test, reached as the server reaches it: by the same code, with the same settings. The
 * credential is always the one in those settings, even for a catalogue that is called with each user's own.
 */
public final class Provider implements AutoCloseable {
    private static final Pattern OF_THE_NETWORK =
            Pattern.compile("charter\\.(backend-.*|catalogues\\.[^.]*\\.(auth-header|(tls|servers)\\..*))");
    private static final Pattern OF_A_CREDENTIAL =
            Pattern.compile("charter\\.catalogues\\.[^.]*\\.(token|(oauth|credentials)\\..*)");

    /** What came of a request, with all that must not be shown of it. */
    record Exchange(Backend backend, BackendReply reply, SecretMask secrets) {}

    private final RemoteBackend remote;
    private final Backend backend;
    private final Backend withWrongCredential;

    /** It throws an {@code InvalidSettingsException} as the server would. Only the settings of a backend are read. */
    public Provider(Catalogue catalogue, URI url, Map<String, String> variables) {
        Map<String, Object> network = only(OF_THE_NETWORK, catalogue, variables);
        network.put(catalogue.backend().urlSetting(), url.toString());
        Map<String, Object> real = only(OF_A_CREDENTIAL, catalogue, variables);
        real.putAll(network);
        network.put(catalogue.backend().credentialSetting(), PactJson.WRONG_CREDENTIAL);

        CatalogueSettings settings = settings(catalogue, real);
        remote = requireNonNull(settings.remote());
        backend = backend(settings);
        withWrongCredential = backend(settings(catalogue, network));
    }

    /** It throws a tool's error if there is no reply. */
    Exchange send(PactInteraction interaction, PactRequest request) {
        String type = request.contentType();
        JsonNode fields = request.isForm() ? new Pairs(request.body().text()).toJson() : request.json();
        // A redirect is followed as the server would follow it, unless it is the answer that is expected.
        boolean isRead = interaction.heading().access() != PactInteraction.Access.WRITES
                && request.method().equals("GET")
                && interaction.reply().status() / 100 != 3;
        var written = new BackendRequest(
                interaction.operation(),
                request.target(),
                request.headers(),
                type == null
                        ? null
                        : Payload.asWritten(type, fields, request.body().bytes()),
                isRead,
                0);
        var sender = new Sender(null, Trace.start(), Account.unlimited(), false);
        Backend chosen = interaction.wrongCredential() ? withWrongCredential : backend;
        BackendReply reply = requireNonNull(chosen.exchange(written, sender).block());
        return new Exchange(backend, reply, backend.secretsOf(sender).of(written, reply));
    }

    /** The header that tells a state URL who is asking. There is none without a token that a header can hold. */
    Map<String, String> tokenHeader() {
        if (remote.credential() == null || !remote.credential().value().matches("[ -~]+")) {
            return Map.of();
        }
        String token = remote.credential().value();
        return remote.authHeader() == null
                ? Map.of("Authorization", "Bearer " + token)
                : Map.of(remote.authHeader(), token);
    }

    SecretMask credentials() {
        return backend.secretsOf(Sender.server(Trace.start())).credentials();
    }

    @Override
    public void close() {
        backend.close();
        withWrongCredential.close();
    }

    private static Map<String, Object> only(Pattern properties, Catalogue catalogue, Map<String, String> variables) {
        Map<String, Object> kept = new HashMap<>();
        Stream.concat(Setting.general().stream(), Setting.of(catalogue).stream())
                .filter(setting -> properties.matcher(setting.property()).matches())
                .flatMap(setting -> setting.variables().stream())
                .filter(variables::containsKey)
                .forEach(name -> kept.put(name, requireNonNull(variables.get(name))));
        return kept;
    }

    private static CatalogueSettings settings(Catalogue catalogue, Map<String, Object> variables) {
        var environment = new AbstractEnvironment() {};
        environment
                .getPropertySources()
                .addLast(new MapPropertySource(
                        "pact", Map.of("charter.catalogues." + catalogue.name() + ".act-as", "service")));
        environment
                .getPropertySources()
                .addLast(new SystemEnvironmentPropertySource(
                        StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, variables));
        return Settings.inHost(environment, () -> List.of(catalogue))
                .catalogues()
                .get(0);
    }

    private static Backend backend(CatalogueSettings settings) {
        return new Backend(
                settings,
                EmbeddedBackends.NONE.addressOf(settings),
                HttpResources.get(),
                new Metrics(new CompositeMeterRegistry()));
    }
}
