package dev.chartermcp.core.settings;

import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Credentials;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;

/**
 * One of the {@link CharterProperties}.
 *
 * @param variables the environment variables that set it, first choice first
 */
public record Setting(String property, List<String> variables, boolean isList) {
    static final String STANDALONE = CharterProperties.PREFIX + ".standalone.";

    /** Those that do not belong to a catalogue. A variable is its property's name without the prefix, in upper case. */
    public static List<Setting> general() {
        return in(CharterProperties.class, "")
                .map(setting -> setting.under(CharterProperties.PREFIX + ".", setting.variables))
                .toList();
    }

    /** Those of one catalogue. Its variables start with its name, unless {@code catalogue.yaml} names them. */
    public static List<Setting> of(Catalogue catalogue) {
        BackendContract backend = catalogue.backend();
        Stream<Setting> common = in(CharterProperties.Catalogue.class, "")
                // A variable such as SHOP_API may well be there for another purpose.
                .filter(setting ->
                        !setting.property.equals("api") || !catalogue.apis().isEmpty())
                .map(setting -> {
                    String own = Catalogue.settingPrefix(catalogue.name()) + setting.variables.get(0);
                    return setting.under(
                            prefixOf(catalogue),
                            switch (setting.property) {
                                case "url" -> List.of(backend.urlSetting());
                                case "token" -> List.of(backend.credentialSetting());
                                case "auth-header" -> List.of(backend.authHeaderSetting());
                                case "platform-mode" -> List.of(own, catalogue.modeSetting());
                                default -> List.of(own);
                            });
                });
        return Stream.of(
                        common,
                        backend.credentials().schemes().stream().map(scheme -> ofScheme(catalogue, scheme)),
                        backend.servers().stream().map(server -> ofServer(catalogue, server)))
                .flatMap(some -> some)
                .toList();
    }

    static Setting ofScheme(Catalogue catalogue, Credentials.Scheme scheme) {
        return new Setting(
                prefixOf(catalogue) + "credentials." + scheme.name(), List.of(scheme.setting(catalogue.name())), false);
    }

    static Setting ofServer(Catalogue catalogue, BackendContract.Server server) {
        return new Setting(
                prefixOf(catalogue) + "servers." + server.name(), List.of(server.setting(catalogue.name())), false);
    }

    static String prefixOf(Catalogue catalogue) {
        return CharterProperties.PREFIX + ".catalogues." + catalogue.name() + ".";
    }

    private Setting under(String prefix, List<String> named) {
        return new Setting(prefix + property, named, isList);
    }

    private static Stream<Setting> in(Class<?> group, String prefix) {
        return Stream.of(group.getRecordComponents())
                .filter(component -> component.getType() != Map.class)
                .flatMap(component -> {
                    String name = prefix + DataObjectPropertyName.toDashedForm(component.getName());
                    Class<?> type = component.getType();
                    return type.isRecord() && type != Secret.class
                            ? in(type, name + ".")
                            : Stream.of(new Setting(name, variablesOf(component, name), type == List.class));
                });
    }

    private static List<String> variablesOf(RecordComponent component, String property) {
        Variable named = component.getAnnotation(Variable.class);
        return named == null
                ? List.of(property.replace('.', '_').replace('-', '_').toUpperCase(Locale.ROOT))
                : List.of(named.value());
    }
}
