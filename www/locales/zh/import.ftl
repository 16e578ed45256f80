import-role-source = 数据源
import-unit-s = 秒
import-unit-ms = 毫秒
import-unit-us = 微秒
import-unit-ns = 纳秒
import-unit-excel = 电子表格日期序号
import-form-delimited = 以“{ $separator }”分隔
import-form-tabs = 以制表符分隔
import-form-words = 以空格分隔
import-form-json = JSON 记录
import-form-kafka = Kafka 控制台输出
import-form-access = Web 访问日志

## Refusals

import-use-flag = { $cause }请使用 { $flag }。
import-no-such-encoding = 没有“{ $encoding }”这种编码。请使用 utf-8、gbk、utf-16le 或 windows-1252 等。
import-wrong-encoding = 这个文件不是 { $encoding } 文本。工作簿请先另存为 CSV；文本请选择它的编码，如 gbk、utf-16le 或 windows-1252。
import-not-text = 这个文件不是文本，或使用了别的编码（如 utf-16le）。压缩包请先解压，工作簿请另存为 CSV。
import-no-rows = 这个文件里没有数据行。
import-no-row-read = 没有一行能读取。第 { $line } 行：{ $cause }
import-no-time-column = 看不出哪一列是事件时间。请从这些列中选择：{ $columns }。
import-no-such-column = 没有“{ $name }”这一列。请从这些列中选择：{ $columns }。
import-day-or-month = { $column } 列的“{ $text }”可能日在前，也可能月在前，其他行也无法确定。请设置日期顺序。
import-decimals-or-thousands = { $column } 列的“{ $text }”中的符号可能是小数点，也可能是千位分隔符，其他行也无法确定。请设置小数点符号。
import-needs-year = “{ $text }”没有年份。请设置年份。
import-needs-zone = “{ $text }”中的 { $zone } 是多个时区共用的缩写。请设置时区，如 Asia/Shanghai 或 America/Chicago。
import-rounded-times = { $column } 列的时间已被舍入（如“{ $text }”），电子表格保存长数字时会这样。请保留全部数位重新导出。
import-not-a-pace = “{ $text }”不是到达节奏。请写行与行的间隔（如 200 ms），或每秒的行数（如 5000/s）。

## Rows that cannot be read

import-skipped = 有 { $rows } 行无法读取，未导入。
import-skipped-line = 第 { $line } 行：{ $cause }
import-skipped-more = 另有 { $rows } 行。
import-row-not-json = 这不是一条完整的 JSON 记录。
import-row-other-form = 这一行的格式与其他行不同。
import-row-open-quote = 引号没有闭合。
import-row-too-wide = 有 { $found } 个单元格，应为 { $expected } 个。含分隔符的单元格请加引号。
import-row-empty-cell = { $role }为空。
import-row-not-a-number = 值“{ $text }”不是数字。
import-row-not-a-time = { $role }“{ $text }”不是时间。

## What was assumed

import-read-with = { $events } 个事件：{ $columns }
import-note-pace = 没有到达时间列，各行按文件顺序到达，节奏为 { $pace }。
import-note-title = 表格上方的 { $lines } 行被当作标题：“{ $text }”。
import-note-unit-assumed = { $column } 列的数字看不出单位，按{ $unit }读取。如有不符，请设置单位。
import-note-utc = { $column } 列的日期没有写时区，按 UTC 读取。如有不符，请设置时区。
import-note-sources = 数据源编号：{ $sources }。
