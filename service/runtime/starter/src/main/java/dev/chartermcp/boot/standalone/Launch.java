package dev.chartermcp.boot.standalone;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.boot.connect.Invocation;
import dev.chartermcp.common.InvalidSettingsException;
import dev.chartermcp.core.catalogue.EmbeddedBackends;
import dev.chartermcp.core.settings.Setting;
import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.settings.SettingsReader;
import dev.chartermcp.core.settings.StandaloneSettings;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.CatalogueSource;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.function.SingletonSupplier;

/** An application, with the variables and properties that one process gives it. Settings can be read without starting it. */
public final class Launch {
    private static final Pattern PROPERTY = Pattern.compile("--([\\w-]+\\.[^=]+)=(.*)", Pattern.DOTALL);

    private final Class<?> application;
    private final Invocation invocation;
    private final Map<String, String> variables;
    private final Map<String, Object> properties;
    private final SingletonSupplier<CatalogueSource> catalogues;
    private final SingletonSupplier<ConfigurableEnvironment> configured = SingletonSupplier.of(this::withConfigFiles);

    /** {@code properties} come before every other source. No variable but the {@code variables} is seen. */
    public Launch(Class<?> application, Map<String, String> variables, Map<String, ?> properties) {
        this(application, new Invocation(List.of(), variables), properties);
    }

    private Launch(Class<?> application, Invocation invocation, Map<String, ?> properties) {
        this(
                application,
                invocation,
                invocation.variables(),
                properties,
                SingletonSupplier.of(() -> CatalogueSource.onClassPath(application.getClassLoader())));
    }

    private Launch(
            Class<?> application,
            Invocation invocation,
            Map<String, String> variables,
            Map<String, ?> properties,
            SingletonSupplier<CatalogueSource> catalogues) {
        this.application = application;
        this.invocation = invocation;
        this.variables = Map.copyOf(variables);
        this.properties = Map.copyOf(properties);
        this.catalogues = catalogues;
    }

    /** With this process's variables, and those of its arguments that {@link #isProperty are properties}. */
    public static Launch ofProcess(Class<?> application, String... arguments) {
        var launch = new Launch(
                application,
                new Invocation(List.of(arguments), System.getenv()),
                Stream.of(arguments)
                        .map(PROPERTY::matcher)
                        .filter(Matcher::matches)
                        .collect(Collectors.toMap(
                                pair -> pair.group(1),
                                pair -> pair.group(2),
                                (first, second) -> first + "," + second)));
        if (Stream.of(arguments).allMatch(Launch::isProperty)) {
            // With no command it will serve them, so another core reads them now. A failure is met again when they are
            // used.
            new Thread(new FutureTask<>(launch.catalogues::obtain), "charter-catalogues").start();
        }
        return launch;
    }

    /** Whether an argument has the form {@code --a.b=c}. */
    public static boolean isProperty(String argument) {
        return PROPERTY.matcher(argument).matches();
    }

    /** The same, with a property that only an argument can replace. */
    public Launch with(String property, Object value) {
        Map<String, Object> more = new HashMap<>(properties);
        more.putIfAbsent(property, value);
        return new Launch(application, invocation, variables, more, catalogues);
    }

    /** The same, as if the process had been given this variable. */
    public Launch withVariable(String name, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value);
        return new Launch(application, invocation, more, properties, catalogues);
    }

    /** The same without the variables of Charter's other settings, so that a mistake in one of those stops nothing. */
    public Launch withOnly(Set<String> names) {
        Map<String, String> kept = new HashMap<>(variables);
        Stream.concat(
                        Setting.general().stream(),
                        catalogues.obtain().catalogues().stream().flatMap(one -> Setting.of(one).stream()))
                .flatMap(setting -> setting.variables().stream())
                .filter(name -> !names.contains(name))
                .forEach(kept::remove);
        return new Launch(application, invocation, kept, properties, catalogues);
    }

    /** The same for another application, and for {@code served} in place of the catalogues on the class path. */
    public Launch serving(Class<?> other, List<Catalogue> served) {
        CatalogueSource source = () -> served;
        return new Launch(other, invocation, variables, properties, SingletonSupplier.of(source));
    }

    public Map<String, String> variables() {
        return variables;
    }

    /** Binds the properties, the application's configuration files included. */
    public SettingsReader reader() {
        return new SettingsReader(configured.obtain(), catalogues.obtain(), true);
    }

    /** Every setting, or an {@link InvalidSettingsException}. This process provides the {@code embedded} catalogues' backends. */
    public Settings settings(Set<String> embedded) {
        return Settings.read(reader(), embedded);
    }

    /** Call before anything logs. Over stdio it also takes {@code System.out} away from whatever might print. */
    public void configureLogging(Settings settings) {
        String level = requireNonNull(settings.standalone()).logLevel();
        if (settings.stdio() == null) {
            // System.out would hide a failure to write.
            Logging.configureAsAuditTrail(level, new FileOutputStream(FileDescriptor.out));
        } else {
            System.setOut(System.err);
            Logging.configure(level, Logging.Target.STDERR);
        }
        Logging.setLevel(application.getPackageName(), level);
        Binder.get(configured.obtain())
                .bind("logging.level", Bindable.mapOf(String.class, String.class))
                .ifBound(levels -> levels.forEach(Logging::setLevel));
    }

    /** Blocks until it serves. {@code extras} become beans: more routes, or another clock. */
    public CharterServer start(Settings settings, EmbeddedBackends embedded, List<?> extras) {
        StandaloneSettings standalone = requireNonNull(settings.standalone());
        ConfigurableEnvironment environment = environment();
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "charter",
                        Map.of(
                                "server.address",
                                standalone.address().getHostAddress(),
                                "server.port",
                                standalone.port(),
                                // TRUSTED_PROXIES decides whose word counts.
                                "server.forward-headers-strategy",
                                "none",
                                "spring.main.web-application-type",
                                standalone.stdio() == null ? WebApplicationType.REACTIVE : WebApplicationType.NONE,
                                "spring.main.banner-mode",
                                Banner.Mode.OFF)));
        var spring = new SpringApplication(application, StandaloneConfiguration.class);
        spring.setEnvironment(environment);
        spring.setDefaultProperties(Map.of(
                "server.max-http-request-header-size", "32KB",
                "spring.lifecycle.timeout-per-shutdown-phase", "55s",
                "spring.web.resources.add-mappings", false));
        spring.setLogStartupInfo(false);
        spring.setRegisterShutdownHook(false);
        spring.addInitializers(context -> Stream.concat(Stream.of(settings, embedded, invocation), extras.stream())
                .forEach(bean -> context.getBeanFactory()
                        .registerSingleton(bean.getClass().getName(), bean)));
        return new CharterServer(spring.run());
    }

    private ConfigurableEnvironment withConfigFiles() {
        ConfigurableEnvironment environment = environment();
        ConfigDataEnvironmentPostProcessor.applyTo(environment);
        return environment;
    }

    private ConfigurableEnvironment environment() {
        var environment = new StandardEnvironment();
        String system = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment
                .getPropertySources()
                .replace(system, new SystemEnvironmentPropertySource(system, Map.<String, Object>copyOf(variables)));
        environment.getPropertySources().addFirst(new MapPropertySource("launch", properties));
        return environment;
    }
}
