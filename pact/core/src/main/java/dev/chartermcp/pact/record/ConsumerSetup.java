package dev.chartermcp.pact.record;

import dev.chartermcp.boot.standalone.CharterServer;
import dev.chartermcp.boot.standalone.Launch;
import dev.chartermcp.codegen.text.JsonText;
import dev.chartermcp.common.Json;
import dev.chartermcp.core.auth.CredentialKind;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.settings.CatalogueSettings;
import dev.chartermcp.core.settings.LimitSettings;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.pact.source.PactSource;
import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueSource;
import dev.chartermcp.spi.contract.Tool;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/**
 * What a server needs to have Pact's mock for every backend. It takes nothing from the machine or the application's
 * configuration, so the same contracts give the same pact anywhere. It has no credential, so none can reach one.
 */
public final class ConsumerSetup implements Closeable {
    private final List<PactSource> sources;
    private final List<Catalogue> catalogues;
    private final Path data = Files.createTempDirectory("charter-pact");
    private final PactMock mock = PactMock.started();
    private final CurrentCaller caller = new CurrentCaller();
    private final SteppingClock clock = new SteppingClock();

    /** The server offers the tools that are {@code served}. One that is not bound needs its handler. */
    public ConsumerSetup(List<PactSource> sources, Predicate<Tool> served) throws IOException {
        this.sources = sources;
        catalogues = sources.stream()
                .map(source -> withoutCredential(source.catalogue()
                        .withTools(source.catalogue().tools().stream()
                                .filter(served)
                                .toList())))
                .sorted(CatalogueSource.ORDER)
                .toList();
    }

    public List<PactSource> sources() {
        return sources;
    }

    /** For a server inside an application, which also needs {@link #credentials} and {@link #clock} as beans. */
    public Settings settings() {
        return settings(properties());
    }

    public CredentialKind credentials() {
        return caller;
    }

    public Clock clock() {
        return clock;
    }

    /** Starts {@code application} as a standalone server on a loopback port. */
    public CharterServer start(Class<?> application) {
        Map<String, Object> properties = properties();
        properties.put("charter.standalone.port", 0);
        properties.put("charter.standalone.host", "127.0.0.1");
        properties.put("spring.config.location", "optional:classpath:/no-configuration/");
        Launch launch = new Launch(application, Map.of(), properties).serving(application, catalogues);
        return launch.start(launch.settings(Set.of()), EmbeddedBackends.NONE, List.of(caller, clock));
    }

    @Override
    public void close() throws IOException {
        mock.stop();
        FileSystemUtils.deleteRecursively(data);
    }

    /** The header in which a catalogue names the user that it acts as, if it does. */
    static Optional<String> userHeaderOf(Catalogue catalogue) {
        return Optional.ofNullable(catalogue.backend().actAs())
                .flatMap(ActingMode::parse)
                .filter(mode -> mode.kind() == ActingMode.Kind.HEADER)
                .map(ActingMode::header);
    }

    PactMock mock() {
        return mock;
    }

    CurrentCaller caller() {
        return caller;
    }

    void letCachesExpire() {
        clock.step();
    }

    List<CatalogueSettings> settingsIn(String catalogue, String mode) {
        Map<String, Object> properties = properties();
        properties.put("charter.catalogues." + catalogue + ".platform-mode", mode);
        return settings(properties).catalogues();
    }

    private Settings settings(Map<String, Object> properties) {
        var environment = new AbstractEnvironment() {};
        environment.getPropertySources().addFirst(new MapPropertySource("pact", properties));
        return Settings.inHost(environment, () -> catalogues);
    }

    private Map<String, Object> properties() {
        Map<String, Object> all = new HashMap<>();
        all.put("charter.data-dir", data.toString());
        all.put("charter.tools.enabled", "all");
        all.putAll(LimitSettings.NO_LIMITS);
        for (Catalogue catalogue : catalogues) {
            String prefix = "charter.catalogues." + catalogue.name();
            all.put(prefix + ".url", mock.url());
            catalogue.backend().servers().forEach(server -> all.put(prefix + ".servers." + server.name(), mock.url()));
            // A request is the same whosever credential is added to it.
            all.put(
                    prefix + ".act-as",
                    userHeaderOf(catalogue).map(name -> "header:" + name).orElse("service"));
        }
        return all;
    }

    private static Catalogue withoutCredential(Catalogue catalogue) {
        if (!catalogue.backend().credentials().required()) {
            return catalogue;
        }
        JsonNode json = JsonText.treeOf(catalogue.withTools(List.of()));
        json.withObject("/backend/credentials").put("required", false);
        return Json.MAPPER.treeToValue(json, Catalogue.class).withTools(catalogue.tools());
    }
}
