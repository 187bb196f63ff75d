//! Keeps the default sound device open, on a thread, through its comings and goings.

use super::buffer::{self, SampleReceiver, SampleSender};
use crate::pacer::Pacer;
use anyhow::{Context, Result, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use typein_machine::SAMPLE_RATE;

/// How many samples the device is asked to take at once.
pub(super) const PERIOD: u32 = 384;
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// A stream that ends sooner than this is not opened again at once.
const MIN_LIFE: Duration = Duration::from_millis(100);
/// A device that hangs does not keep the program from ending.
const CLOSING_TIME: Duration = Duration::from_millis(500);
/// A device that gets this far ahead of the time of day has no clock of its own.
const MAX_LEAD: Duration = Duration::from_millis(500);

pub(super) enum DeviceEvent {
    Opened(SampleSender),
    /// There was none at the start.
    Absent,
    Lost,
}

enum Request {
    /// The device has failed or gone.
    Reopen,
    /// Another has become the default, and can be opened at once.
    Follow,
    Close,
}

pub(super) struct Device {
    events: Receiver<DeviceEvent>,
    requests: Sender<Request>,
}

impl Device {
    pub fn start() -> Self {
        let ((event_sender, events), (requests, inbox)) = (mpsc::channel(), mpsc::channel());
        let own_requests = requests.clone();
        // Without the thread there are no events, and so no sound.
        let _ = std::thread::Builder::new()
            .name("sound".into())
            .spawn(move || keep_open(|| open(&own_requests), &event_sender, &inbox));
        Self { events, requests }
    }

    pub fn next_event(&self) -> Option<DeviceEvent> {
        self.events.try_recv().ok()
    }

    /// Gives the events that are left, until the device is closed.
    pub fn close(&self) -> impl Iterator<Item = DeviceEvent> {
        let _ = self.requests.send(Request::Close);
        std::iter::from_fn(|| self.events.recv_timeout(CLOSING_TIME).ok())
    }
}

fn keep_open<S>(
    open: impl Fn() -> Result<(S, SampleSender)>,
    event_sender: &Sender<DeviceEvent>,
    inbox: &Receiver<Request>,
) -> Option<()> {
    let mut failure = Some(DeviceEvent::Absent);
    loop {
        silence_libasound();
        if let Ok((_stream, sender)) = open() {
            let opened_at = Instant::now();
            event_sender.send(DeviceEvent::Opened(sender)).ok()?;
            match inbox.recv().ok()? {
                Request::Close => return None,
                Request::Follow if opened_at.elapsed() > MIN_LIFE => continue,
                _ => {}
            }
            // One that fails each time that it is opened is told of only once.
            if failure.is_some() || opened_at.elapsed() > RETRY_INTERVAL {
                failure = Some(DeviceEvent::Lost);
            }
        }
        failure.take().map_or(Ok(()), |event| event_sender.send(event)).ok()?;
        loop {
            match inbox.recv_timeout(RETRY_INTERVAL) {
                Ok(Request::Reopen | Request::Follow) => {}
                Err(RecvTimeoutError::Timeout) => break,
                _ => return None,
            }
        }
    }
}

/// It would write its complaints to standard error. This holds for the calling thread.
fn silence_libasound() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

fn open(requests: &Sender<Request>) -> Result<(Stream, SampleSender)> {
    let host = cpal::available_hosts().into_iter().find_map(|id| cpal::host_from_id(id).ok());
    let device = host.and_then(|host| host.default_output_device()).context("no device")?;
    let own = device.default_output_config()?;
    let attempt = |sample_rate, buffer_size| {
        let (sender, receiver) = buffer::connect(sample_rate);
        let config = StreamConfig { channels: own.channels(), sample_rate, buffer_size };
        let build = match own.sample_format() {
            SampleFormat::F32 => build::<f32>,
            SampleFormat::F64 => build::<f64>,
            SampleFormat::I8 => build::<i8>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::U8 => build::<u8>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::U32 => build::<u32>,
            other => bail!("samples of {other}"),
        };
        let stream = build(&device, config, receiver, requests.clone())?;
        stream.play()?;
        Ok((stream, sender))
    };
    attempt(first_rate(std::env::consts::OS, own.sample_rate()), BufferSize::Fixed(PERIOD))
        .or_else(|_| attempt(own.sample_rate(), BufferSize::Fixed(PERIOD)))
        .or_else(|_| attempt(own.sample_rate(), BufferSize::Default))
}

/// macOS would set the hardware to our rate, for every program.
fn first_rate(system: &str, device_rate: u32) -> u32 {
    if system == "macos" { device_rate } else { SAMPLE_RATE }
}

/// `None` if the stream goes on by itself.
fn request_for(error: ErrorKind) -> Option<Request> {
    match error {
        ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => None,
        // This is what Windows makes of a new default device.
        ErrorKind::StreamInvalidated => Some(Request::Follow),
        _ => Some(Request::Reopen),
    }
}

fn build<T>(
    device: &cpal::Device,
    config: StreamConfig,
    mut receiver: SampleReceiver,
    requests: Sender<Request>,
) -> Result<Stream>
where
    T: SizedSample + FromSample<f32>,
{
    let (channels, rate) = (usize::from(config.channels).max(1), config.sample_rate);
    let mut throttle = Throttle::Watching(None);
    let fill = move |output: &mut [T], _: &_| {
        let count = output.len() / channels;
        throttle.keep_time(Duration::from_secs(count as u64) / rate);
        for (frame, [left, right]) in output.chunks_exact_mut(channels).zip(receiver.take(count)) {
            let levels = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
            let levels = levels.into_iter().chain(std::iter::repeat(0.0));
            frame
                .iter_mut()
                .zip(levels)
                .for_each(|(sample, level)| *sample = T::from_sample(level.clamp(-1.0, 0.999)));
        }
    };
    let mut requests = Some(requests);
    let on_error = move |error: cpal::Error| {
        let Some(request) = request_for(error.kind()) else { return };
        let Some(requests) = requests.take() else { return };
        let _ = requests.send(request);
        if cfg!(target_os = "linux") {
            // Until the stream has been dropped: libasound may abort if it is written to again.
            std::thread::sleep(CLOSING_TIME / 2);
        }
    };
    Ok(device.build_output_stream(config, fill, on_error, None)?)
}

/// Lends a clock to a device such as a file, which would else take silence as fast as it could.
enum Throttle {
    /// When the device would be through with what it has, were it playing at twice the rate.
    Watching(Option<Instant>),
    Pacing(Pacer),
}

impl Throttle {
    fn keep_time(&mut self, length: Duration) {
        match self {
            Self::Pacing(pacer) => pacer.wait(length),
            Self::Watching(through_at) => {
                if through_at.is_none() {
                    silence_libasound();
                }
                let now = Instant::now();
                let at = through_at.map_or(now, |at| at.max(now)) + length / 2;
                *self = if at - now > MAX_LEAD {
                    Self::Pacing(Pacer::new())
                } else {
                    Self::Watching(Some(at))
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_default_device_is_taken_up_with_no_loss_but_a_missing_one_is_told_of() {
        let ((event_sender, events), (requests, inbox)) = (mpsc::channel(), mpsc::channel());
        let open = || Ok(((), buffer::connect(SAMPLE_RATE).0));
        let thread = std::thread::spawn(move || keep_open(open, &event_sender, &inbox));
        assert!(matches!(events.recv(), Ok(DeviceEvent::Opened(_))));
        std::thread::sleep(MIN_LIFE * 2);
        // The two errors of cpal's `default_device_change_error`.
        requests.send(request_for(ErrorKind::StreamInvalidated).unwrap()).unwrap();
        assert!(matches!(events.recv(), Ok(DeviceEvent::Opened(_))));
        requests.send(request_for(ErrorKind::DeviceNotAvailable).unwrap()).unwrap();
        assert!(matches!(events.recv(), Ok(DeviceEvent::Lost)));
        requests.send(Request::Close).unwrap();
        thread.join().unwrap();
    }

    #[test]
    fn a_mac_is_asked_for_the_rate_that_it_has() {
        assert_eq!(["macos", "linux"].map(|system| first_rate(system, 48_000)), [48_000, 44_100]);
    }
}
