package dev.chartermcp.testing;

import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

import dev.chartermcp.core.settings.Settings;
import dev.chartermcp.core.settings.SettingsReader;
import dev.chartermcp.spi.contract.CatalogueSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** The settings of a standalone process with the catalogues on the class path, read without starting one. */
public final class TestSettings {
    private TestSettings() {}

    /** {@code variables} are {@code NAME=value}, and the last of a name holds. No other variable is seen. */
    public static Settings read(String... variables) {
        Map<String, Object> given = new HashMap<>();
        Stream.of(variables).map(variable -> variable.split("=", 2)).forEach(pair -> given.put(pair[0], pair[1]));
        var environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .replace(
                        SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME,
                        new SystemEnvironmentPropertySource(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, given));
        var catalogues = CatalogueSource.onClassPath(TestSettings.class.getClassLoader());
        return Settings.read(new SettingsReader(environment, catalogues, true), Set.of());
    }
}
