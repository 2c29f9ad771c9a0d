package dev.chartermcp.test;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
import static org.springframework.test.context.support.TestPropertySourceUtils.INLINED_PROPERTIES_PROPERTY_SOURCE_NAME;

import dev.chartermcp.core.settings.LimitSettings;
import dev.chartermcp.core.settings.Setting;
import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.Catalogue;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.AbstractEnvironment;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;

/** The application's properties as Charter sees them in a test: without variables, and with nothing that leads outside. */
final class IsolatedEnvironment extends AbstractEnvironment {
    /** Secrets are among them because a configuration often takes those from variables that a test does not have. */
    private static final Pattern UNSET = Pattern.compile(
            "charter\\.(environment|public-url|redis-url|backend-proxy|otel-.*|(jwt|connection|oauth|standalone)\\..*"
                    + "|catalogues\\.[^.]*\\.(api-key|(oauth|tls|credentials)\\..*))");

    private final ConfigurableEnvironment application;

    IsolatedEnvironment(
            ConfigurableEnvironment application, List<Catalogue> catalogues, ScriptedBackend backend, Path dataDir) {
        super(sources(application, fixed(application, catalogues, backend, dataDir)));
        this.application = application;
    }

    /** A variable that the application's configuration names itself is still found. */
    @Override
    public String resolveRequiredPlaceholders(String text) {
        return application.resolveRequiredPlaceholders(text);
    }

    private static MutablePropertySources sources(ConfigurableEnvironment application, Map<String, Object> fixed) {
        var sources = new MutablePropertySources();
        application.getPropertySources().stream()
                .filter(source -> !source.getName().equals(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME)
                        && !ConfigurationPropertySources.isAttachedConfigurationPropertySource(source))
                .forEach(sources::addLast);
        sources.addAfter(
                INLINED_PROPERTIES_PROPERTY_SOURCE_NAME,
                new MapPropertySource("charterTestLimits", LimitSettings.NO_LIMITS));
        sources.addFirst(new MapPropertySource("charterTest", fixed));
        return sources;
    }

    private static Map<String, Object> fixed(
            ConfigurableEnvironment application, List<Catalogue> catalogues, ScriptedBackend backend, Path dataDir) {
        Map<String, Object> fixed = new HashMap<>();
        Stream.concat(Setting.general().stream(), catalogues.stream().flatMap(one -> Setting.of(one).stream()))
                .map(Setting::property)
                .filter(UNSET.asMatchPredicate())
                .forEach(property -> fixed.put(property, ""));
        fixed.put("charter.data-dir", dataDir.toString());
        for (Catalogue catalogue : catalogues) {
            String prefix = "charter.catalogues." + catalogue.name();
            fixed.put(prefix + ".url", backend.urlOf(catalogue.name()));
            catalogue
                    .backend()
                    .servers()
                    .forEach(
                            server -> fixed.put(prefix + ".servers." + server.name(), backend.urlOf(catalogue.name())));
            fixed.put(prefix + ".token", ScriptedBackend.CREDENTIAL);
            // A test's callers have no credentials of their own, and a tool does the same whosever is sent.
            String actAs = application.getProperty(
                    prefix + ".act-as", requireNonNullElse(catalogue.backend().actAs(), ""));
            boolean namesUser = ActingMode.parse(actAs)
                    .filter(mode -> mode.kind() == ActingMode.Kind.HEADER)
                    .isPresent();
            fixed.put(prefix + ".act-as", namesUser ? actAs : "service");
        }
        return fixed;
    }
}
