// A right solution of 16434. Tests put each kind of fault where FAULT stands.
import java.io.StreamTokenizer

val input = StreamTokenizer(System.`in`.bufferedReader())

fun next(): Long {
    input.nextToken()
    return input.nval.toLong()
}

fun main() {
    val rooms = next()
    var attack = next()
    var missing = 0L
    var worst = 0L
    // FAULT
    for (room in 1..rooms) {
        val kind = next()
        val a = next()
        val h = next()
        if (kind == 1L) {
            missing += (h - 1) / attack * a
        } else {
            attack += a
            missing = maxOf(missing - h, 0L)
        }
        worst = maxOf(worst, missing)
    }
    println(worst + 1)
}
