//! Paints a film frame by frame, and hands the frames to an encoder.

use std::{
    cell::RefCell,
    io::{Cursor, Write},
    rc::Rc,
};

use base64::prelude::*;
use gloo::{events::EventListener, file::Blob, timers::future::TimeoutFuture};
use js_sys::Date;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BlobEvent, CanvasRenderingContext2d, HtmlCanvasElement, MediaRecorder, MediaRecorderOptions};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    scene::Theme,
    studio::slides::{Film, Gif, Palette, WIDTH_PX},
    ui::{picture::paint, turns::next_turn},
};

/// Slide programs take the first, so it is preferred.
const VIDEO_TYPES: [(&str, &str); 3] =
    [("video/mp4;codecs=avc1", "mp4"), ("video/webm;codecs=vp9", "webm"), ("video/webm", "webm")];
/// A GIF counts time in hundredths of a second.
const GIF_HUNDREDTHS_A_FRAME: u16 = 8;
const VIDEO_HUNDREDTHS_A_FRAME: u16 = 4;
const PALETTE_FRAMES: usize = 12;

pub struct Camera {
    film: Film,
    zoom_out: f64,
    theme: Theme,
    canvas: HtmlCanvasElement,
    /// It is told the share that is done, and says whether to go on.
    progress: Box<dyn Fn(f64) -> bool>,
}

/// `None` after Cancel.
pub type Outcome = Result<Option<(Blob, &'static str)>, String>;

fn cause(error: JsValue) -> String {
    format!("{error:?}")
}

/// The type and the extension of the best video that this browser can encode.
pub fn video_type() -> Option<(&'static str, &'static str)> {
    let has_recorder = js_sys::Reflect::has(&gloo::utils::window(), &"MediaRecorder".into()).unwrap_or(false);
    VIDEO_TYPES.into_iter().find(|(name, _)| has_recorder && MediaRecorder::is_type_supported(name))
}

impl Camera {
    pub fn new(film: Film, theme: Theme, canvas: HtmlCanvasElement, progress: Box<dyn Fn(f64) -> bool>) -> Self {
        Self { zoom_out: film.zoom_out(), film, theme, canvas, progress }
    }

    pub fn paint(&self, playhead: f64) {
        let (scene, density) = self.film.scene(playhead, self.zoom_out);
        paint(&self.canvas, &scene, self.theme, density);
    }

    fn pixels(&self, playhead: f64) -> Result<Vec<u8>, String> {
        self.paint(playhead);
        let context: CanvasRenderingContext2d =
            self.canvas.get_context("2d").map_err(cause)?.ok_or("canvas")?.unchecked_into();
        Ok(context.get_image_data(0.0, 0.0, WIDTH_PX.into(), self.film.height_px.into()).map_err(cause)?.data().0)
    }

    async fn goes_on(&self, done: usize, all: usize) -> bool {
        next_turn().await;
        (self.progress)(done as f64 / all as f64)
    }

    pub async fn gif(&self) -> Outcome {
        let (shots, mut palette) = (self.film.shots(GIF_HUNDREDTHS_A_FRAME), Palette::default());
        for shot in shots.iter().rev().step_by(shots.len().div_ceil(PALETTE_FRAMES)) {
            palette.learn(&self.pixels(shot.playhead)?);
        }
        let mut gif = Gif::new(WIDTH_PX as u16, self.film.height_px as u16, palette).map_err(|it| it.to_string())?;
        for (done, shot) in shots.iter().enumerate() {
            if !self.goes_on(done, shots.len()).await {
                return Ok(None);
            }
            gif.add(self.pixels(shot.playhead)?, shot.hundredths).map_err(|it| it.to_string())?;
        }
        Ok(Some((Blob::new_with_options(&gif.finish().map_err(|it| it.to_string())?[..], Some("image/gif")), "gif")))
    }

    /// One picture for each step, in one archive.
    pub async fn key_frames(&self) -> Outcome {
        let (mut archive, steps) = (ZipWriter::new(Cursor::new(Vec::new())), self.film.steps.clone());
        for (done, step) in steps.clone().enumerate() {
            if !self.goes_on(done, steps.clone().count()).await {
                return Ok(None);
            }
            self.paint(step.into());
            let url = self.canvas.to_data_url().map_err(cause)?;
            let png = BASE64_STANDARD.decode(url.split(',').nth(1).unwrap_or_default()).map_err(|it| it.to_string())?;
            archive
                .start_file(format!("{:03}.png", done + 1), SimpleFileOptions::default())
                .map_err(|it| it.to_string())?;
            archive.write_all(&png).map_err(|it| it.to_string())?;
        }
        Ok(Some((
            Blob::new_with_options(
                &archive.finish().map_err(|it| it.to_string())?.into_inner()[..],
                Some("application/zip"),
            ),
            "zip",
        )))
    }

    /// A browser's recorder takes frames by the clock, so this lasts as long as the film.
    pub async fn video(&self) -> Outcome {
        let ((media_type, extension), shots) =
            (video_type().ok_or("video")?, self.film.shots(VIDEO_HUNDREDTHS_A_FRAME));
        let options = MediaRecorderOptions::new();
        options.set_mime_type(media_type);
        self.paint(shots[0].playhead);
        let stream = self.canvas.capture_stream().map_err(cause)?;
        let recorder =
            MediaRecorder::new_with_media_stream_and_media_recorder_options(&stream, &options).map_err(cause)?;
        let recorded = Rc::new(RefCell::new(None));
        let slot = recorded.clone();
        let _listener = EventListener::new(&recorder, "dataavailable", move |event| {
            _ = slot.replace(Some(event.unchecked_ref::<BlobEvent>().data()))
        });
        recorder.start().map_err(cause)?;
        let (mut due_ms, mut is_wanted) = (Date::now(), true);
        for (done, shot) in shots.iter().enumerate() {
            due_ms += 10.0 * f64::from(shot.hundredths);
            // A rest is painted again and again, since the recorder drops a last frame that nothing follows.
            while is_wanted && Date::now() < due_ms {
                self.paint(shot.playhead);
                TimeoutFuture::new((due_ms - Date::now()).clamp(0.0, 100.0) as u32).await;
                is_wanted = (self.progress)(done as f64 / shots.len() as f64);
            }
        }
        recorder.stop().map_err(cause)?;
        while is_wanted && recorded.borrow().is_none() {
            is_wanted = self.goes_on(1, 1).await;
        }
        Ok(recorded.take().flatten().filter(|_| is_wanted).map(|blob| (blob.into(), extension)))
    }
}
