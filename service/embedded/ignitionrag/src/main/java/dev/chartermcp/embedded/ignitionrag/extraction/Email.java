package dev.chartermcp.embedded.ignitionrag.extraction;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.embedded.ApiException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.dom.Entity;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.Multipart;
import org.apache.james.mime4j.dom.TextBody;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.MimeConfig;
import org.jsoup.Jsoup;
import org.springframework.util.FileCopyUtils;

/** A MIME message or a mailbox, as the headers that people read followed by the decoded text. */
final class Email {
    private static final List<String> HEADERS = List.of("From", "To", "Cc", "Date", "Subject");
    private static final int MAX_NESTING = 50;

    private final StringBuilder text = new StringBuilder();
    private final List<String> warnings = new ArrayList<>();

    private Email() {}

    static Extracted read(String source) {
        Email mail = new Email();
        String title = null;
        try {
            for (String raw : source.startsWith("From ")
                    ? source.split("(?:\\A|\n\n)From .*\\d{4}\n", -1)
                    : new String[] {source}) {
                Message message = parse(raw.stripLeading());
                if (message.getHeader().getField("From") == null && message.getSubject() == null) {
                    mail.text.append(raw).append("\n\n");
                } else {
                    mail.add(message, 0);
                    title = title == null ? message.getSubject() : title;
                }
            }
        } catch (IOException | StackOverflowError malformed) {
            // The parser recurses into nested parts and has no limit of its own.
            throw unreadable();
        }
        return new Extracted(Format.EMAIL, mail.text.toString().strip(), title, mail.warnings);
    }

    private static Message parse(String raw) throws IOException {
        DefaultMessageBuilder builder = new DefaultMessageBuilder();
        // A pasted message often lacks the blank line after its headers.
        builder.setMimeEntityConfig(MimeConfig.copy(MimeConfig.PERMISSIVE)
                .setMalformedHeaderStartsBody(true)
                .build());
        return builder.parseMessage(new ByteArrayInputStream(raw.getBytes(UTF_8)));
    }

    private void add(Entity entity, int nesting) throws IOException {
        if (nesting > MAX_NESTING) {
            throw unreadable();
        }
        if (entity instanceof Message) {
            addHeaders(entity);
        }
        if (entity.getBody() instanceof Multipart multipart) {
            for (Entity part : worthReading(multipart)) {
                add(part, nesting + 1);
            }
        } else if (entity.getBody() instanceof Message forwarded) {
            add(forwarded, nesting + 1);
        } else if (entity.getBody() instanceof TextBody body
                && !entity.getMimeType().equals("text/rtf")) {
            String content = decode(entity, body);
            text.append(
                    entity.getMimeType().equals("text/html")
                            ? Html.read(Format.EMAIL, Jsoup.parse(content)).text()
                            : content.strip());
            text.append("\n\n");
        } else {
            warnings.add("The attachment %s is not plain text and was left out."
                    .formatted(Objects.requireNonNullElse(entity.getFilename(), entity.getMimeType())));
        }
    }

    private void addHeaders(Entity message) {
        for (String name : HEADERS) {
            Field field = message.getHeader().getField(name);
            if (field != null) {
                text.append(name).append(": ");
                text.append(DecoderUtil.decodeEncodedWords(field.getBody(), DecodeMonitor.SILENT))
                        .append('\n');
            }
        }
        text.append('\n');
    }

    /** Alternatives say the same thing, and the plainest comes first. */
    private static List<Entity> worthReading(Multipart multipart) {
        List<Entity> parts = multipart.getBodyParts();
        return multipart.getSubType().equalsIgnoreCase("alternative")
                ? parts.stream().limit(1).toList()
                : parts;
    }

    /** An unencoded part reached us as characters, so the character set that it declares no longer applies. */
    private static String decode(Entity entity, TextBody body) throws IOException {
        boolean encoded = entity.getContentTransferEncoding().matches("base64|quoted-printable");
        return FileCopyUtils.copyToString(
                encoded ? body.getReader() : new InputStreamReader(body.getInputStream(), UTF_8));
    }

    private static ApiException unreadable() {
        return ApiException.invalid("The e-mail is not valid MIME, or nests more than " + MAX_NESTING
                + " parts. Ingest its text as a .txt file.");
    }
}
