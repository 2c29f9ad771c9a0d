package dev.chartermcp.embedded.ignitionrag.chunking;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A passage per message of a thread, quoted ones included, each under the thread's subject. */
final class EmailThread implements Chunker {
    private static final Pattern QUOTE_MARKS = Pattern.compile("(?m)^>[> ]*+");
    private static final Pattern MESSAGE_START = Pattern.compile(
            "(?m)^(?:(?:From|De)\\h?:\\h|(?:On|Le) .{5,200}(?:\\n.{0,100})?(?:wrote|a écrit)\\h?:\\h*+$)");
    private static final Pattern SEPARATOR = Pattern.compile(
            "(?mi)^-{2,20} ?(?:Original Message|Forwarded message|Message d'origine|Message transféré) ?-{2,20}$");
    private static final Pattern SUBJECT = Pattern.compile("(?m)^(?:Subject|Objet)\\h?:\\h.{1,200}$");

    @Override
    public List<String> split(String thread) {
        String text =
                SEPARATOR.matcher(QUOTE_MARKS.matcher(thread).replaceAll("")).replaceAll("");
        List<Integer> starts = new ArrayList<>(List.of(0));
        MESSAGE_START.matcher(text).results().forEach(found -> starts.add(found.start()));
        if (starts.size() == 1) {
            return List.of();
        }
        starts.add(text.length());
        Chunks chunks = new Chunks();
        Set<String> seen = new HashSet<>();
        String subject = "";
        for (int i = 0; i + 1 < starts.size(); i++) {
            String message = text.substring(starts.get(i), starts.get(i + 1));
            Matcher own = SUBJECT.matcher(message);
            if (own.find()) {
                subject = own.group();
                message = message.substring(0, own.start())
                        + message.substring(Math.min(own.end() + 1, message.length()));
            }
            List<String> pieces = message.isBlank() && i > 0 ? Prose.split(subject) : Prose.under(subject, message);
            // A mailbox quotes the same message in every later reply.
            chunks.add(pieces.stream().filter(seen::add).toList());
        }
        return chunks.toList();
    }
}
