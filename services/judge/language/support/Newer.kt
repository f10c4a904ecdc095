// These stand in for the functions of Kotlin 1.6 that programs use most, on an older compiler such as Debian's.

fun readln(): String = readLine()!!

fun readlnOrNull(): String? = readLine()

val Char.code: Int get() = toInt()

fun Char.digitToInt(): Int = this - '0'

fun <T : Comparable<T>> Iterable<T>.minOrNull(): T? = min()

fun <T : Comparable<T>> Iterable<T>.maxOrNull(): T? = max()

fun IntArray.minOrNull(): Int? = min()

fun IntArray.maxOrNull(): Int? = max()
