package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells which properties in someone else's schemas hold a secret, from what their authors wrote. */
final class SecretFields {
    /** The last words of a name, in lower case and without separators. */
    private static final Pattern CREDENTIAL =
            Pattern.compile("(password|passwd|passphrase|secret|credential|jwt|connectionstring|(recovery|backup)code"
                    + "|(api|private|secret|access|signing|encryption|master|auth|account|stream)key"
                    + "|(access|refresh|id|identity|auth|authentication|authorization|api|bearer|session|bot|security"
                    + "|secret|private|personal|app|user|client|clone|registration|runners?|sas|webhook|signing)token)"
                    + "s?(hash|value|pem|data|string|base64)?");

    /** What a name starts with if the value is made to be shown. */
    private static final Pattern SHOWN = Pattern.compile("(masked|redacted|public|publishable|has|is) .*");

    /** Words that give a token another job than to authenticate. */
    private static final Pattern OTHER_JOB = Pattern.compile(
            "\\b(pag(e|es|ing|inat\\w+)|cursor|next|continu\\w+|sync|idempoten\\w+|tokeniz\\w+|logprobs?|symbol)\\b");

    private static final Pattern AUTHENTICATES = Pattern.compile(
            "(?i)\\b(auth|authentication|authori[sz]ation|access|api|bearer) (token|key)\\b|\\bto authenticate\\b");

    private static final Predicate<Schema> PASSWORD = SecretFields::isPassword;
    private static final Predicate<Schema> WRITE_ONLY = SecretFields::isWriteOnly;

    private SecretFields() {}

    /** Whether the property {@code name} is a password or a credential, or a list or map of them. */
    static boolean isCredential(String name, Schema property, Collection<String> siblings) {
        return (property.anyPart(PASSWORD) && valuesOf(property).anyMatch(PASSWORD))
                || (hasTellingWord(name)
                        && valuesOf(property).anyMatch(SecretFields::mayHoldOne)
                        && isNamedOne(name, property, siblings));
    }

    /** In a reply, so is what the backend promises never to send back. */
    static boolean isSecretInReply(String name, Schema property, Collection<String> siblings) {
        return (property.anyPart(WRITE_ONLY) && valuesOf(property).anyMatch(WRITE_ONLY))
                || isCredential(name, property, siblings);
    }

    static boolean saysItAuthenticates(Schema schema) {
        return AUTHENTICATES.matcher(schema.description()).find();
    }

    static boolean hasOtherJob(String prose) {
        return OTHER_JOB.matcher(String.join(" ", Wording.words(prose))).find();
    }

    private static boolean isNamedOne(String name, Schema property, Collection<String> siblings) {
        if (name.equalsIgnoreCase("token")) {
            return !hasOtherJob(property.name() + " " + property.description())
                    && siblings.stream().noneMatch(sibling -> sibling.matches("(?i)log_?probs?|has_?more"));
        }
        String words = String.join(" ", Wording.words(name));
        return isCredentialName(name)
                || (words.endsWith(" token")
                        && !SHOWN.matcher(words).matches()
                        && saysItAuthenticates(property)
                        && !hasOtherJob(name + " " + property.description()));
    }

    /** Whether the name alone is enough, as a bare {@code token} is not. */
    static boolean isCredentialName(String name) {
        if (!hasTellingWord(name)) {
            return false;
        }
        List<String> words = Wording.words(name);
        // A match starts where a word does, so valid_token is no id_token.
        return !SHOWN.matcher(String.join(" ", words)).matches()
                && IntStream.range(Math.max(0, words.size() - 4), words.size())
                        .anyMatch(first -> CREDENTIAL
                                .matcher(String.join("", words.subList(first, words.size())))
                                .matches());
    }

    private static boolean isPassword(Schema value) {
        return value.get("format").stringValue("").equals("password");
    }

    private static boolean isWriteOnly(Schema value) {
        return value.marked("writeOnly");
    }

    /** A quick test that every name of a credential passes, and few others. */
    private static boolean hasTellingWord(String name) {
        return StringUtils.indexOfAny(
                        name.toLowerCase(Locale.ROOT),
                        "pass",
                        "secret",
                        "credential",
                        "jwt",
                        "connection",
                        "code",
                        "key",
                        "token")
                >= 0;
    }

    /** The schema, and those that stand for the same value or for its elements. */
    private static Stream<Schema> valuesOf(Schema schema) {
        Stream<Applicator> within = Stream.concat(
                Applicator.COMBINATORS.stream(),
                !schema.has(Applicator.PROPERTIES)
                        ? Stream.of(Applicator.ITEMS, Applicator.ADDITIONAL_PROPERTIES)
                        : Stream.empty());
        return Stream.concat(
                Stream.of(schema),
                within.flatMap(applicator -> schema.all(applicator).values().stream())
                        .flatMap(SecretFields::valuesOf));
    }

    /** A count, a flag, a date or one of a few choices is no credential, whatever it is called. */
    private static boolean mayHoldOne(Schema schema) {
        boolean freeForm = (schema.types().isEmpty() || schema.is("object"))
                && schema.parts().isEmpty()
                && !schema.isUnresolved();
        return (schema.types().contains("string") || freeForm)
                && !schema.keywords().has("enum")
                && !schema.get("format").stringValue("").startsWith("date");
    }
}
