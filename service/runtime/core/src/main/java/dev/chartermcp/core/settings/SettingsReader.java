package dev.chartermcp.core.settings;

import static java.util.Objects.requireNonNullElse;
import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.common.Variables;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueSource;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;

/**
 * Binds {@link CharterProperties}, from properties and from the variables that stand for them, and gathers every
 * mistake, so that one failed start lists them all. A bad value reads as its default until {@link #check} refuses the lot.
 */
public final class SettingsReader {
    private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of(CharterProperties.PREFIX);
    private static final int MIN_SECRET_LENGTH = 32;

    /** A variable's value, in which {@code ${…}} is text like any other. */
    private record Literal(Object value) {
        @Override
        public String toString() {
            return value.toString();
        }
    }

    private final ConfigurableEnvironment environment;
    private final List<Catalogue> catalogues;
    private final boolean standalone;
    private final Variables variables;
    private final Map<String, String> variableByProperty = new HashMap<>();
    private final CharterProperties properties;

    /** Unless {@code standalone}, variables such as {@code PORT} are the host application's, and are not read. */
    public SettingsReader(ConfigurableEnvironment environment, CatalogueSource source, boolean standalone) {
        this.environment = environment;
        this.catalogues = source.catalogues();
        this.standalone = standalone;
        var sources = new MutablePropertySources(environment.getPropertySources());
        Map<String, String> given = new HashMap<>();
        List<Setting> settings = Stream.concat(
                        Setting.general().stream(), catalogues.stream().flatMap(one -> Setting.of(one).stream()))
                .toList();
        if (sources.get(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME) instanceof MapPropertySource system) {
            system.getSource().forEach((name, value) -> given.put(name, value.toString()));
            variables = new Variables(given);
            sources.addAfter(system.getName(), new MapPropertySource("charterVariables", valuesOf(settings)));
        } else {
            variables = new Variables(given);
        }
        Iterable<ConfigurationPropertySource> all = ConfigurationPropertySources.from(sources);
        properties = new Binder(all, this::resolve)
                .bindOrCreate(
                        ROOT, Bindable.of(CharterProperties.class), new BadValues(this::nameOf, variables::problem));
        refuseUnknown(all, settings.stream().map(Setting::property).toList());
    }

    public CharterProperties properties() {
        return properties;
    }

    /** Every catalogue that could be served. */
    public List<Catalogue> catalogues() {
        return catalogues;
    }

    /** Records a mistake that only the caller can see, such as two settings that disagree. */
    public void problem(String sentence) {
        variables.problem(sentence);
    }

    /** Throws {@link InvalidSettingsException} with every problem found so far, if there is one. */
    public void check() {
        variables.check();
    }

    boolean isStandalone() {
        return standalone;
    }

    boolean isOverStdio() {
        return standalone && properties.standalone().transport() == CharterProperties.Transport.STDIO;
    }

    /** What the operator called a property that is set. */
    String nameOf(String property) {
        return variableByProperty.getOrDefault(property, property);
    }

    /** {@code value} as a URL; absent if it is, or if it is none. */
    @Nullable
    URI url(String property, @Nullable String value) {
        return value == null ? null : variables.url(nameOf(property), value).orElse(null);
    }

    /** {@code value} in lower case, or the first of the {@code choices} if it is absent or none of them. */
    String choice(String property, @Nullable String value, List<String> choices) {
        return variables.choice(nameOf(property), requireNonNullElse(value, choices.get(0)), choices.get(0), choices);
    }

    /** {@code secret}, which signs or encrypts, and so must be too long to guess. */
    @Nullable
    Secret longSecret(String property, @Nullable Secret secret) {
        if (secret != null && secret.value().length() < MIN_SECRET_LENGTH) {
            problem("%s must have at least %d characters.".formatted(nameOf(property), MIN_SECRET_LENGTH));
        }
        return secret;
    }

    /** One of Spring's own properties. A variable has no say: Kubernetes makes {@code SERVER_PORT} of any such service. */
    <T> Optional<T> springProperty(String name, Class<T> type) {
        var sources = new MutablePropertySources(environment.getPropertySources());
        sources.remove(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
        return Optional.ofNullable(new Binder(ConfigurationPropertySources.from(sources), this::resolve)
                .bind(name, Bindable.of(type), new BadValues(this::nameOf, variables::problem))
                .orElse(null));
    }

    boolean hasBasePath() {
        return !environment.getProperty("spring.webflux.base-path", "").matches("\\s*/?\\s*");
    }

    private Map<String, Object> valuesOf(List<Setting> settings) {
        Map<String, Object> values = new HashMap<>();
        for (Setting setting : settings) {
            setting.variables().stream()
                    .filter(name -> standalone || !setting.property().startsWith(Setting.STANDALONE))
                    .filter(name -> variables.text(name).isPresent())
                    .findFirst()
                    .ifPresent(name -> {
                        variableByProperty.put(setting.property(), name);
                        values.put(
                                setting.property(),
                                new Literal(
                                        setting.isList()
                                                ? variables.list(name)
                                                : variables.text(name).orElseThrow()));
                    });
        }
        return values;
    }

    /** Blank counts as unset, and a placeholder with no value is a mistake, where Spring would pass it on as text. */
    private @Nullable Object resolve(@Nullable Object value) {
        if (value instanceof Literal literal) {
            return literal.value();
        }
        return value instanceof CharSequence text
                ? StringUtils.stripToNull(environment.resolveRequiredPlaceholders(text.toString()))
                : value;
    }

    /** A misspelt property could leave on what it was meant to switch off. */
    private void refuseUnknown(Iterable<ConfigurationPropertySource> sources, List<String> known) {
        List<ConfigurationPropertyName> names =
                known.stream().map(ConfigurationPropertyName::of).toList();
        for (ConfigurationPropertySource source : sources) {
            if (source instanceof IterableConfigurationPropertySource listed
                    && new UnboundElementsSourceFilter().apply(source)) {
                listed.stream()
                        .filter(ROOT::isAncestorOf)
                        .filter(name -> names.stream().noneMatch(one -> one.equals(name) || one.isAncestorOf(name)))
                        .forEach(name -> problem(
                                "%s is not a setting. %s".formatted(name, Nearest.didYouMean(name.toString(), known))));
            }
        }
        List<String> installed = catalogues.stream().map(Catalogue::name).toList();
        properties.catalogues().keySet().stream()
                .filter(name -> !installed.contains(name))
                .forEach(name -> problem("charter.catalogues names \"%s\", which is no catalogue. %s"
                        .formatted(name, Nearest.didYouMean(name, installed))));
    }
}
