package dev.chartermcp.core.settings;

import static java.util.Objects.requireNonNullElse;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.Caller;
import dev.chartermcp.spi.contract.ActingMode;
import dev.chartermcp.spi.contract.BackendContract;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Credentials;
import dev.chartermcp.spi.contract.Operation;
import dev.chartermcp.spi.contract.Pointer;
import dev.chartermcp.spi.contract.Tool;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Reads one catalogue's {@link ActAs}. A setting comes before what the catalogue says. */
final class ActAsReader {

    private final SettingsReader reader;
    private final Catalogue catalogue;
    private final CharterProperties.Catalogue given;
    private final String prefix;

    ActAsReader(SettingsReader reader, Catalogue catalogue) {
        this.reader = reader;
        this.catalogue = catalogue;
        given = reader.properties().of(catalogue.name());
        prefix = Catalogue.settingPrefix(catalogue.name());
    }

    /** {@code backend} is absent if its setting is wrong. */
    ActAs read(@Nullable URI backend) {
        ActingMode mode = mode();
        if (mode.kind() != ActingMode.Kind.OWN_KEY
                && given.actAs() == null
                && ObjectUtils.anyNotNull(given.keyCheck(), given.keyUser(), given.keyScheme())) {
            reader.problem("%1$sACT_AS is missing: the %1$sKEY_ settings have no effect unless it is own-key."
                    .formatted(prefix));
        }
        if (given.actAs() == null
                && !List.of(ActingMode.Kind.EXCHANGE, ActingMode.Kind.CONNECT).contains(mode.kind())
                && ObjectUtils.anyNotNull(
                        given.oauth().authorizeUrl(), given.oauth().audience())) {
            reader.problem(("%1$sACT_AS is missing: %1$sOAUTH_AUTHORIZE_URL has no effect unless it is connect, nor"
                            + " %1$sOAUTH_AUDIENCE unless it is exchange.")
                    .formatted(prefix));
        }
        return switch (mode.kind()) {
            case UNDECIDED -> undecided();
            case SERVICE -> new ActAs.Service();
            case HEADER -> header(mode);
            case OWN_KEY -> ownKey();
            case EXCHANGE -> new UserTokenSettings(reader, catalogue).exchange();
            case CONNECT -> new UserTokenSettings(reader, catalogue).connect(backend);
        };
    }

    /** An embedded backend knows no credential but the one that this process made for it. */
    void checkEmbedded() {
        ActingMode mode = mode();
        if (mode.kind() != ActingMode.Kind.SERVICE) {
            reader.problem(
                    "%sACT_AS is %s, and an embedded backend can be called only as service. Set %s to use another."
                            .formatted(prefix, mode, catalogue.backend().urlSetting()));
        }
    }

    /** The catalogue's schemes, or the one among them that is named for users' own keys. */
    Credentials schemesFor(ActAs actAs) {
        Credentials declared = catalogue.backend().credentials();
        String name = given.keyScheme() == null ? declaredKeys().scheme() : given.keyScheme();
        if (name == null || !(actAs instanceof ActAs.OwnKey)) {
            return declared;
        }
        List<Credentials.Scheme> named = declared.schemes().stream()
                .filter(scheme -> scheme.name().equalsIgnoreCase(name.replace('_', '-')))
                .toList();
        if (named.isEmpty()) {
            List<String> known =
                    declared.schemes().stream().map(Credentials.Scheme::name).toList();
            reader.problem(
                    "%sKEY_SCHEME is \"%s\", and the catalogue's schemes are %s.".formatted(prefix, name, known));
        }
        Map<String, List<String>> open = declared.operations().entrySet().stream()
                .filter(operation -> operation.getValue().isEmpty())
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
        return new Credentials(declared.required(), named, null, open);
    }

    private ActingMode mode() {
        String text = requireNonNullElse(
                given.actAs(), requireNonNullElse(catalogue.backend().actAs(), "service"));
        return ActingMode.parse(text).orElseGet(() -> {
            reader.problem("%s is \"%s\"; it must be %s."
                    .formatted(reader.nameOf(Setting.prefixOf(catalogue) + "act-as"), text, ActingMode.CHOICES));
            return new ActingMode(ActingMode.Kind.SERVICE, "");
        });
    }

    private ActAs undecided() {
        if (reader.properties().inProduction()) {
            reader.problem(
                    ("%1$sACT_AS is missing: in production, say whose credential reaches %2$s. With service, every"
                                    + " user acts as the owner of %3$s. With header:<Name>, own-key, exchange or connect, each acts as"
                                    + " themselves. backend.actAs in catalogue.yaml says the same.")
                            .formatted(
                                    prefix,
                                    catalogue.title(),
                                    catalogue.backend().credentialSetting()));
        }
        return new ActAs.Service();
    }

    private ActAs header(ActingMode mode) {
        List<Credentials.Scheme> schemes = catalogue.backend().credentials().schemes();
        boolean tokenTakesScheme = schemes.size() == 1 && given.authHeader() == null;
        boolean holdsCredential = Stream.concat(
                        Stream.ofNullable(given.authHeader()),
                        schemes.stream()
                                .filter(scheme -> given.credentials().containsKey(scheme.name())
                                        || (tokenTakesScheme && given.token() != null))
                                .flatMap(scheme -> Stream.ofNullable(scheme.field())))
                .anyMatch(mode::isHeader);
        if (holdsCredential || mode.headerIsTakenIn(catalogue.backend())) {
            reader.problem("%sACT_AS names the header %s, which %s, so it cannot say who is calling."
                    .formatted(
                            prefix,
                            mode.header(),
                            holdsCredential ? "is also the name of a credential that is set" : "has another job"));
        }
        if (given.userId() != null && !Caller.isValidId(given.userId())) {
            reader.problem(prefix + "USER_ID must be " + Caller.VALID_ID + ".");
        }
        return new ActAs.Header(mode, given.userId());
    }

    private ActAs ownKey() {
        String named = given.keyCheck() == null ? declaredKeys().check() : given.keyCheck();
        if (named == null) {
            reader.problem(
                    prefix + "KEY_CHECK is missing: with own-key it names the operation that checks a user's key,"
                            + " such as the one that says who is calling.");
        }
        String user = given.keyUser();
        return new ActAs.OwnKey(
                named == null ? "" : checkNamed(named),
                user == null
                        ? declaredKeys().user()
                        : Pointer.of(user.startsWith("/") ? user : "/" + user.replace('.', '/')));
    }

    /** By its own id, or by the name of a tool that is bound to it. */
    private String checkNamed(String name) {
        BackendContract backend = catalogue.backend();
        Optional<Operation> found = backend.findOperation(name)
                .or(() -> catalogue.tools().stream()
                        .filter(tool -> tool.name().equals(name))
                        .flatMap(tool -> Stream.ofNullable(tool.binding()))
                        .findFirst()
                        .map(binding -> backend.operation(binding.operationId())));
        if (found.isEmpty()) {
            List<String> known =
                    backend.operations().stream().map(Operation::id).toList();
            reader.problem("%sKEY_CHECK is \"%s\", which is no operation of this catalogue. %s"
                    .formatted(prefix, name, Nearest.didYouMean(name, known))
                    .strip());
            return name;
        }
        Operation operation = found.get();
        if (!onlyReads(operation)) {
            reader.problem(
                    "%sKEY_CHECK names %s, which may change something. Name a read.".formatted(prefix, operation.id()));
        }
        operation.parameters().stream()
                .filter(parameter -> parameter.required() && parameter.supplied() == null)
                .filter(parameter -> !parameter.name().equalsIgnoreCase(given.authHeader()))
                .findFirst()
                .ifPresent(needed ->
                        reader.problem("%sKEY_CHECK names %s, which needs \"%s\". Name a read that needs only the key."
                                .formatted(prefix, operation.id(), needed.name())));
        return operation.id();
    }

    private boolean onlyReads(Operation operation) {
        List<Tool> tools = catalogue.toolsOn(operation).toList();
        return tools.stream().allMatch(Tool::readOnly)
                && (List.of("GET", "HEAD").contains(operation.method())
                        || tools.stream().anyMatch(tool -> tool.binding() != null));
    }

    private BackendContract.OwnKey declaredKeys() {
        return requireNonNullElse(catalogue.backend().ownKey(), new BackendContract.OwnKey(null, null, null));
    }
}
